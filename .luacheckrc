std = "luajit+love"
max_line_length = 120
read_globals = {love = {fields = {handlers = {fields = {lowmemory = {read_only = false}}}}}}
files["bindings/love/tests"] = {read_globals = {"newproxy"}}
