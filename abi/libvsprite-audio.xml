<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libvsprite-audio.so.1'>
  <elf-function-symbols>
    <elf-symbol name='vsp_audio_decode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_audio_find_track' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_get_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_mix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_set_latency' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_set_track' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_sound_set_volume' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='decode.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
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
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='vsp_error' size-in-bits='4096' is-struct='yes' visibility='default' id='f2182387'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='7ef9f644' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='040ffb78' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='vsp_clip' type-id='564e7a31' id='bb3be308'/>
    <typedef-decl name='vsp_error' type-id='f2182387' id='5618cae8'/>
    <typedef-decl name='vsp_error_code' type-id='bb292228' id='7ef9f644'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='b40d6552' size-in-bits='64' id='5bb2c0cc'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='bb3be308' size-in-bits='64' id='1f87e529'/>
    <pointer-type-def type-id='5618cae8' size-in-bits='64' id='333f11bf'/>
    <class-decl name='vsp_clip' is-struct='yes' visibility='default' is-declaration-only='yes' id='564e7a31'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='vsp_audio_decode' mangled-name='vsp_audio_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_audio_decode'>
      <parameter type-id='1f87e529' name='clip'/>
      <parameter type-id='3ff5601b' name='track'/>
      <parameter type-id='9da381c4' name='start_ns'/>
      <parameter type-id='9da381c4' name='end_ns'/>
      <parameter type-id='5bb2c0cc' name='write'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <parameter type-id='cb785ebf' name='damaged_packets'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='b40d6552'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='c894953d'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='languages.c' language='LANG_C11'>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='bb3be308' const='yes' id='9f2c2038'/>
    <pointer-type-def type-id='9f2c2038' size-in-bits='64' id='a4767c56'/>
    <class-decl name='vsp_clip' is-struct='yes' visibility='default' is-declaration-only='yes' id='564e7a32'/>
    <function-decl name='vsp_audio_find_track' mangled-name='vsp_audio_find_track' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_audio_find_track'>
      <parameter type-id='a4767c56' name='clip'/>
      <parameter type-id='80f4b756' name='language'/>
      <return type-id='3ff5601b'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sound.c' language='LANG_C11'>
    <class-decl name='vsp_sound_options' size-in-bits='320' is-struct='yes' visibility='default' id='a9eca2d7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rate' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='channels' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='leads' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='latency_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='buffer_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='language' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_sound_status' size-in-bits='384' is-struct='yes' visibility='default' id='3cbab935'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='track' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rate' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='channels' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='has_player' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='ready_samples' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='underruns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='damaged_packets' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='jumps' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='vsp_bool' type-id='8f92235e' id='70e11a12'/>
    <typedef-decl name='vsp_player' type-id='b13ec2f6' id='53881267'/>
    <typedef-decl name='vsp_sound' type-id='91bae08e' id='35a379bd'/>
    <typedef-decl name='vsp_sound_options' type-id='a9eca2d7' id='28cb0ba8'/>
    <typedef-decl name='vsp_sound_status' type-id='3cbab935' id='e8ee3c48'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <qualified-type-def type-id='35a379bd' const='yes' id='f135a86d'/>
    <pointer-type-def type-id='f135a86d' size-in-bits='64' id='fe77e7c5'/>
    <qualified-type-def type-id='28cb0ba8' const='yes' id='a7872818'/>
    <pointer-type-def type-id='a7872818' size-in-bits='64' id='ebc446b6'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='53881267' size-in-bits='64' id='d2a2fd5c'/>
    <pointer-type-def type-id='35a379bd' size-in-bits='64' id='b51b0704'/>
    <pointer-type-def type-id='e8ee3c48' size-in-bits='64' id='5bacf545'/>
    <class-decl name='vsp_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='b13ec2f6'/>
    <class-decl name='vsp_sound' is-struct='yes' visibility='default' is-declaration-only='yes' id='91bae08e'/>
    <function-decl name='vsp_sound_create' mangled-name='vsp_sound_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_create'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='ebc446b6' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='b51b0704'/>
    </function-decl>
    <function-decl name='vsp_sound_retain' mangled-name='vsp_sound_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_retain'>
      <parameter type-id='b51b0704' name='sound'/>
      <return type-id='b51b0704'/>
    </function-decl>
    <function-decl name='vsp_sound_release' mangled-name='vsp_sound_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_release'>
      <parameter type-id='b51b0704' name='sound'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_sound_read' mangled-name='vsp_sound_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_read'>
      <parameter type-id='b51b0704' name='sound'/>
      <parameter type-id='361f7a7d' name='samples'/>
      <parameter type-id='3ff5601b' name='count'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_sound_mix' mangled-name='vsp_sound_mix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_mix'>
      <parameter type-id='b51b0704' name='sound'/>
      <parameter type-id='361f7a7d' name='samples'/>
      <parameter type-id='3ff5601b' name='count'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_sound_set_volume' mangled-name='vsp_sound_set_volume' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_set_volume'>
      <parameter type-id='b51b0704' name='sound'/>
      <parameter type-id='a6c45d85' name='volume'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_sound_set_latency' mangled-name='vsp_sound_set_latency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_set_latency'>
      <parameter type-id='b51b0704' name='sound'/>
      <parameter type-id='9da381c4' name='latency_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_sound_set_track' mangled-name='vsp_sound_set_track' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_set_track'>
      <parameter type-id='b51b0704' name='sound'/>
      <parameter type-id='3ff5601b' name='track'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_sound_get_status' mangled-name='vsp_sound_get_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_sound_get_status'>
      <parameter type-id='fe77e7c5' name='sound'/>
      <parameter type-id='5bacf545' name='status'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
