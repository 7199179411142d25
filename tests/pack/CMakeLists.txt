vsprite_add_test(blocks)
vsprite_add_test(pairs)
