<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libvsprite-gl.so.1'>
  <elf-function-symbols>
    <elf-symbol name='vsp_gl_add_effect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_draw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_flush_with' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_get_alpha' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_get_bounds' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_get_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_get_sprite' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_purge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_remove_effect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_render_to' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_set_cache_budget' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_gl_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='renderer.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='4064' id='040ffb78'>
      <subrange length='508' type-id='f0981eeb' id='29bc7ef0'/>
    </array-type-def>
    <enum-decl name='vsp_error_code' id='bb292228'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_OK' value='0'/>
      <enumerator name='VSP_ERROR_ARGUMENT' value='1'/>
      <enumerator name='VSP_ERROR_MEMORY' value='2'/>
      <enumerator name='VSP_ERROR_SYSTEM' value='3'/>
      <enumerator name='VSP_ERROR_NOT_WEBM' value='4'/>
      <enumerator name='VSP_ERROR_UNSUPPORTED' value='5'/>
      <enumerator name='VSP_ERROR_DAMAGED' value='6'/>
      <enumerator name='VSP_ERROR_LIMIT' value='7'/>
      <enumerator name='VSP_ERROR_NOT_FOUND' value='8'/>
      <enumerator name='VSP_ERROR_TIMEOUT' value='9'/>
      <enumerator name='VSP_ERROR_GL' value='10'/>
    </enum-decl>
    <enum-decl name='vsp_gl_target' id='b9ceadc3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_GL_TARGET_RGBA8' value='0'/>
      <enumerator name='VSP_GL_TARGET_RGBA4444' value='1'/>
      <enumerator name='VSP_GL_TARGET_SRGB8' value='2'/>
      <enumerator name='VSP_GL_TARGET_NONE' value='3'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='95e97e5e'/>
    <class-decl name='vsp_error' size-in-bits='4096' is-struct='yes' visibility='default' id='f2182387'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='7ef9f644' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='040ffb78' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_gl_options' size-in-bits='384' is-struct='yes' visibility='default' id='18cc0429'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='target' type-id='af92162f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cache_budget_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release_planes' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='straight_alpha' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mipmaps' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='power_of_two' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='skip_state_restore' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='padding' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='compact_cache' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_gl_sprite' size-in-bits='416' is-struct='yes' visibility='default' id='8ca16028'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='texture' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='u0' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='v0' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='u1' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='v1' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='quad' type-id='cb3de1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='pivot_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='pivot_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='pixel_width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pixel_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_gl_stats' size-in-bits='704' is-struct='yes' visibility='default' id='21a4d020'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='textures' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='gl_calls' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='draw_calls' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='uploaded_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='composites' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='composited_pixels' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cache_hits' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='plane_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='target_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='cache_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cache_is_compressed' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='frames_to_compress' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_rect' size-in-bits='128' is-struct='yes' visibility='default' id='97764bd9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5e' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='vsp_engine' type-id='823df769' id='409ef3fc'/>
    <typedef-decl name='vsp_error' type-id='f2182387' id='5618cae8'/>
    <typedef-decl name='vsp_error_code' type-id='bb292228' id='7ef9f644'/>
    <typedef-decl name='vsp_gl' type-id='51568894' id='a84274d5'/>
    <typedef-decl name='vsp_gl_loader' type-id='6574ca3b' id='eba9d449'/>
    <typedef-decl name='vsp_gl_options' type-id='18cc0429' id='a3108670'/>
    <typedef-decl name='vsp_gl_sprite' type-id='8ca16028' id='61de21bf'/>
    <typedef-decl name='vsp_gl_stats' type-id='21a4d020' id='2c3e5185'/>
    <typedef-decl name='vsp_gl_target' type-id='b9ceadc3' id='af92162f'/>
    <typedef-decl name='vsp_rect' type-id='97764bd9' id='cb3de1ec'/>
    <qualified-type-def type-id='a84274d5' const='yes' id='e6804aa5'/>
    <pointer-type-def type-id='e6804aa5' size-in-bits='64' id='6af55f1d'/>
    <qualified-type-def type-id='a3108670' const='yes' id='f7111700'/>
    <pointer-type-def type-id='f7111700' size-in-bits='64' id='19e7771e'/>
    <qualified-type-def type-id='61de21bf' const='yes' id='374d628f'/>
    <pointer-type-def type-id='374d628f' size-in-bits='64' id='b3d249bf'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='2978d83f' size-in-bits='64' id='6574ca3b'/>
    <pointer-type-def type-id='409ef3fc' size-in-bits='64' id='8900fbd1'/>
    <pointer-type-def type-id='5618cae8' size-in-bits='64' id='333f11bf'/>
    <pointer-type-def type-id='a84274d5' size-in-bits='64' id='fb573392'/>
    <pointer-type-def type-id='2c3e5185' size-in-bits='64' id='60d75126'/>
    <class-decl name='vsp_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='823df769'/>
    <class-decl name='vsp_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='b13ec2f6'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='vsp_gl' is-struct='yes' visibility='default' is-declaration-only='yes' id='51568894'/>
    <function-decl name='vsp_gl_create' mangled-name='vsp_gl_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_create'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='eba9d449' name='loader'/>
      <parameter type-id='19e7771e' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='fb573392'/>
    </function-decl>
    <function-decl name='vsp_gl_destroy' mangled-name='vsp_gl_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_destroy'>
      <parameter type-id='fb573392' name='gl'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_gl_release' mangled-name='vsp_gl_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_release'>
      <parameter type-id='fb573392' name='gl'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_gl_update' mangled-name='vsp_gl_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_update'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_get_sprite' mangled-name='vsp_gl_get_sprite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_get_sprite'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='c32d7e07' name='player'/>
      <return type-id='b3d249bf'/>
    </function-decl>
    <function-decl name='vsp_gl_restore' mangled-name='vsp_gl_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_restore'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='eba9d449' name='loader'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_set_cache_budget' mangled-name='vsp_gl_set_cache_budget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_set_cache_budget'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='9da381c4' name='budget_bytes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_gl_purge' mangled-name='vsp_gl_purge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_purge'>
      <parameter type-id='fb573392' name='gl'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_gl_draw' mangled-name='vsp_gl_draw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_draw'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='5b20e4a9' name='placement'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_flush' mangled-name='vsp_gl_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_flush'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='a6c45d85' name='width'/>
      <parameter type-id='a6c45d85' name='height'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_flush_with' mangled-name='vsp_gl_flush_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_flush_with'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='8be0e4f5' name='camera'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_add_effect' mangled-name='vsp_gl_add_effect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_add_effect'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='80f4b756' name='source'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='vsp_gl_remove_effect' mangled-name='vsp_gl_remove_effect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_remove_effect'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='8f92235e' name='effect'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_gl_render_to' mangled-name='vsp_gl_render_to' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_render_to'>
      <parameter type-id='fb573392' name='gl'/>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='8f92235e' name='framebuffer'/>
      <parameter type-id='cb3de1ec' name='area'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_get_stats' mangled-name='vsp_gl_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_get_stats'>
      <parameter type-id='6af55f1d' name='gl'/>
      <parameter type-id='60d75126' name='stats'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='2978d83f'>
      <parameter type-id='80f4b756'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='placement.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='vsp_gl_blend' id='80231df9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_GL_BLEND_NORMAL' value='0'/>
      <enumerator name='VSP_GL_BLEND_MULTIPLY' value='1'/>
      <enumerator name='VSP_GL_BLEND_SCREEN' value='2'/>
    </enum-decl>
    <enum-decl name='vsp_moment' id='a0eea316'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_ON_SHOW' value='0'/>
      <enumerator name='VSP_AT_PLAYHEAD' value='1'/>
    </enum-decl>
    <enum-decl name='vsp_shape_kind' id='b6a5f062'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_SHAPE_POINT' value='1'/>
      <enumerator name='VSP_SHAPE_BOX' value='2'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='128' id='87305fb5'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='192' id='c32c40fb'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5f'/>
    <class-decl name='vsp_gl_bounds' size-in-bits='128' is-struct='yes' visibility='default' id='befdb7d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='left' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='top' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='right' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='bottom' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_gl_camera' size-in-bits='352' is-struct='yes' visibility='default' id='dfb9763a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_matrix' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='matrix' type-id='c32c40fb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flip_y' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_gl_placement' size-in-bits='1056' is-struct='yes' visibility='default' id='09a0dcb4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='scale_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='scale_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='rotation' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='depth' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='has_scale' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flip_x' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='flip_y' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='additive' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='has_pivot' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pivot_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='pivot_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='has_tint' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='tint' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='flash' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='blend' type-id='5b56cc6d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='nearest' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='effect' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='effect_texture' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='effect_padding' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='effect_values' type-id='87305fb5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_shape' size-in-bits='320' is-struct='yes' visibility='default' id='d302fa20'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='1b3cee8e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='absent' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='rotation' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5f' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='vsp_bool' type-id='8f92235e' id='70e11a12'/>
    <typedef-decl name='vsp_gl_blend' type-id='80231df9' id='5b56cc6d'/>
    <typedef-decl name='vsp_gl_bounds' type-id='befdb7d4' id='ce6a941f'/>
    <typedef-decl name='vsp_gl_camera' type-id='dfb9763a' id='1421f00d'/>
    <typedef-decl name='vsp_gl_placement' type-id='09a0dcb4' id='bb104d09'/>
    <typedef-decl name='vsp_moment' type-id='a0eea316' id='7aaa66a2'/>
    <typedef-decl name='vsp_player' type-id='b13ec2f7' id='53881267'/>
    <typedef-decl name='vsp_shape' type-id='d302fa20' id='0d65a5fb'/>
    <typedef-decl name='vsp_shape_kind' type-id='b6a5f062' id='1b3cee8e'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='1421f00d' const='yes' id='ac47b47d'/>
    <pointer-type-def type-id='ac47b47d' size-in-bits='64' id='8be0e4f5'/>
    <qualified-type-def type-id='bb104d09' const='yes' id='3da35679'/>
    <pointer-type-def type-id='3da35679' size-in-bits='64' id='5b20e4a9'/>
    <qualified-type-def type-id='53881267' const='yes' id='81492a17'/>
    <pointer-type-def type-id='81492a17' size-in-bits='64' id='c32d7e07'/>
    <pointer-type-def type-id='ce6a941f' size-in-bits='64' id='8e207ad2'/>
    <pointer-type-def type-id='0d65a5fb' size-in-bits='64' id='da4515e6'/>
    <class-decl name='vsp_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='b13ec2f7'/>
    <function-decl name='vsp_gl_get_alpha' mangled-name='vsp_gl_get_alpha' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_get_alpha'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='5b20e4a9' name='placement'/>
      <parameter type-id='8be0e4f5' name='camera'/>
      <parameter type-id='a6c45d85' name='x'/>
      <parameter type-id='a6c45d85' name='y'/>
      <return type-id='b96825af'/>
    </function-decl>
    <function-decl name='vsp_gl_get_bounds' mangled-name='vsp_gl_get_bounds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_get_bounds'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='5b20e4a9' name='placement'/>
      <parameter type-id='8be0e4f5' name='camera'/>
      <parameter type-id='8e207ad2' name='bounds'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_gl_get_shape' mangled-name='vsp_gl_get_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_gl_get_shape'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='1b3cee8e' name='kind'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='7aaa66a2' name='moment'/>
      <parameter type-id='5b20e4a9' name='placement'/>
      <parameter type-id='8be0e4f5' name='camera'/>
      <parameter type-id='da4515e6' name='shape'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
