vsprite_add_test(model)
vsprite_add_test(rules)
vsprite_add_test(rate)
