vsprite_add_test(error)
vsprite_add_test(sized)
vsprite_add_test(queue)
