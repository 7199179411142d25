std = "luajit+love"
max_line_length = 120
files["bindings/love/tests"] = {read_globals = {"newproxy"}}
