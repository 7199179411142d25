<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libvsprite.so.1'>
  <elf-function-symbols>
    <elf-symbol name='vsp_clip_get_engine' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_get_frame_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_open_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_open_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_open_range' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_open_reader' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_preload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_replace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_clip_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_demuxer_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_demuxer_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_demuxer_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_demuxer_seek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_add_observer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_decode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_defer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_get_allocator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_next_player' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_poll_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_purge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_release_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_remove_observer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_reserve_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_set_cache_budget' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_set_clock_scale' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_set_exact' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_set_memory_budget' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_set_time_scale' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_engine_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_frame_release_planes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_frame_restore_planes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_add_listener' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_clear_queue' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_clear_ready' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_composite' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_alpha' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_entry' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_spans' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_user' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_get_view' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_is_ready' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_join' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_keep_ready' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_leave' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_play' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_poll_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_queue' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_seek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_seek_time' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_clock' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_hidden' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_paused' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_priority' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_speed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_update_rate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_set_user' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_spawn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_player_wait' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_seconds_to_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_task_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_task_is_done' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_task_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vsp_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='clip.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='vsp_audio_codec' id='4ba646f9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_AUDIO_OPUS' value='1'/>
      <enumerator name='VSP_AUDIO_VORBIS' value='2'/>
    </enum-decl>
    <enum-decl name='vsp_codec' id='f7ed4e04'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_CODEC_VP8' value='1'/>
      <enumerator name='VSP_CODEC_VP9' value='2'/>
    </enum-decl>
    <enum-decl name='vsp_shape_kind' id='b6a5f062'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_SHAPE_POINT' value='1'/>
      <enumerator name='VSP_SHAPE_BOX' value='2'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <class-decl name='vsp_audio_track' size-in-bits='512' is-struct='yes' visibility='default' id='f06016eb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='codec' type-id='cc321285' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rate' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='channels' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_default' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='language' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='delay_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='preroll_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='setup' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='setup_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_clip_event' size-in-bits='128' is-struct='yes' visibility='default' id='5045c4c6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_clip_info' size-in-bits='1408' is-struct='yes' visibility='default' id='c4c9cfb2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='duration_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='height' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='display_width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='display_height' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='trim' type-id='cb3de1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pivot_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='pivot_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='frame_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='rate_numerator' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='rate_denominator' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='codec' type-id='1838b0a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='has_alpha' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='premultiplied' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='alpha_snap_low' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='alpha_snap_high' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='lean' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='truncated' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='format_version' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='segment_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='event_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='seek_point_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='segments' type-id='ae5dbec7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='events' type-id='bb2789cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='seek_points' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='player_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='has_light' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='shape_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='shapes' type-id='5a2fed53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='streamed' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='audio_track_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='audio_tracks' type-id='bc577522' visibility='default'/>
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
    <class-decl name='vsp_segment' size-in-bits='128' is-struct='yes' visibility='default' id='21534368'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='frame_count' type-id='3ff5601b' visibility='default'/>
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
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='vsp_audio_codec' type-id='4ba646f9' id='cc321285'/>
    <typedef-decl name='vsp_audio_track' type-id='f06016eb' id='8dce834c'/>
    <typedef-decl name='vsp_bool' type-id='8f92235e' id='70e11a12'/>
    <typedef-decl name='vsp_clip' type-id='564e7a31' id='bb3be308'/>
    <typedef-decl name='vsp_clip_event' type-id='5045c4c6' id='37c3c3af'/>
    <typedef-decl name='vsp_clip_info' type-id='c4c9cfb2' id='fed508f5'/>
    <typedef-decl name='vsp_codec' type-id='f7ed4e04' id='1838b0a0'/>
    <typedef-decl name='vsp_rect' type-id='97764bd9' id='cb3de1ec'/>
    <typedef-decl name='vsp_segment' type-id='21534368' id='5025e467'/>
    <typedef-decl name='vsp_shape' type-id='d302fa20' id='0d65a5fb'/>
    <typedef-decl name='vsp_shape_kind' type-id='b6a5f062' id='1b3cee8e'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='8dce834c' const='yes' id='aec8f3bc'/>
    <pointer-type-def type-id='aec8f3bc' size-in-bits='64' id='bc577522'/>
    <qualified-type-def type-id='bb3be308' const='yes' id='9f2c2038'/>
    <pointer-type-def type-id='9f2c2038' size-in-bits='64' id='a4767c56'/>
    <qualified-type-def type-id='37c3c3af' const='yes' id='a6af6c7f'/>
    <pointer-type-def type-id='a6af6c7f' size-in-bits='64' id='bb2789cf'/>
    <qualified-type-def type-id='fed508f5' const='yes' id='0fc97e65'/>
    <pointer-type-def type-id='0fc97e65' size-in-bits='64' id='2931d65d'/>
    <qualified-type-def type-id='5025e467' const='yes' id='edb35e57'/>
    <pointer-type-def type-id='edb35e57' size-in-bits='64' id='ae5dbec7'/>
    <qualified-type-def type-id='0d65a5fb' const='yes' id='23a2bd6b'/>
    <pointer-type-def type-id='23a2bd6b' size-in-bits='64' id='5a2fed53'/>
    <function-decl name='vsp_clip_get_info' mangled-name='vsp_clip_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_get_info'>
      <parameter type-id='a4767c56' name='clip'/>
      <return type-id='2931d65d'/>
    </function-decl>
    <function-decl name='vsp_clip_get_frame_time' mangled-name='vsp_clip_get_frame_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_get_frame_time'>
      <parameter type-id='a4767c56' name='clip'/>
      <parameter type-id='3ff5601b' name='frame'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <class-decl name='vsp_clip' is-struct='yes' visibility='default' is-declaration-only='yes' id='564e7a31'/>
  </abi-instr>
  <abi-instr address-size='64' path='demuxer.c' language='LANG_C11'>
    <enum-decl name='vsp_demux_result' id='ac2b6c7f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_DEMUX_PACKET' value='0'/>
      <enumerator name='VSP_DEMUX_END' value='1'/>
      <enumerator name='VSP_DEMUX_PENDING' value='2'/>
      <enumerator name='VSP_DEMUX_FAILED' value='3'/>
    </enum-decl>
    <class-decl name='vsp_audio_packet' size-in-bits='320' is-struct='yes' visibility='default' id='6f654aec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='discard_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='lace' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_audio_packet' type-id='6f654aec' id='9a121ca1'/>
    <typedef-decl name='vsp_demux_result' type-id='ac2b6c7f' id='b6c543b3'/>
    <typedef-decl name='vsp_demuxer' type-id='dd6c3791' id='339b6f4a'/>
    <pointer-type-def type-id='9a121ca1' size-in-bits='64' id='4a30d2fa'/>
    <pointer-type-def type-id='339b6f4a' size-in-bits='64' id='8263a519'/>
    <class-decl name='vsp_demuxer' is-struct='yes' visibility='default' is-declaration-only='yes' id='dd6c3791'/>
    <function-decl name='vsp_demuxer_create' mangled-name='vsp_demuxer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_demuxer_create'>
      <parameter type-id='1f87e529' name='clip'/>
      <parameter type-id='3ff5601b' name='track'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='8263a519'/>
    </function-decl>
    <function-decl name='vsp_demuxer_destroy' mangled-name='vsp_demuxer_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_demuxer_destroy'>
      <parameter type-id='8263a519' name='demuxer'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_demuxer_seek' mangled-name='vsp_demuxer_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_demuxer_seek'>
      <parameter type-id='8263a519' name='demuxer'/>
      <parameter type-id='9da381c4' name='time_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_demuxer_read' mangled-name='vsp_demuxer_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_demuxer_read'>
      <parameter type-id='8263a519' name='demuxer'/>
      <parameter type-id='9da381c4' name='timeout_ns'/>
      <parameter type-id='4a30d2fa' name='packet'/>
      <return type-id='b6c543b3'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='engine.c' language='LANG_C11'>
    <class-decl name='vsp_allocator' size-in-bits='192' is-struct='yes' visibility='default' id='6b1258f0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_engine_options' size-in-bits='704' is-struct='yes' visibility='default' id='6e239d8c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='workers' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cache_budget_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='decode_budget_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_file_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_dimension' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='max_frames' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_nesting' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='max_metadata_bytes' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='allocator' type-id='1c426b77' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='log' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='request_job' type-id='8e8f2286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='memory_budget_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_stats' size-in-bits='1024' is-struct='yes' visibility='default' id='860e755a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='players' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='active_players' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='decoders' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='decodes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='decode_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cache_hits' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='late_frames' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='allocations' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='clip_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='frame_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='cache_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='other_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='libvpx_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='renderer_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='total_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='peak_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='waiting_players' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_allocator' type-id='6b1258f0' id='af178577'/>
    <typedef-decl name='vsp_engine' type-id='823df769' id='409ef3fc'/>
    <typedef-decl name='vsp_engine_options' type-id='6e239d8c' id='07cb9be1'/>
    <typedef-decl name='vsp_stats' type-id='860e755a' id='e853bf05'/>
    <qualified-type-def type-id='af178577' const='yes' id='e046ad27'/>
    <pointer-type-def type-id='e046ad27' size-in-bits='64' id='1c426b77'/>
    <qualified-type-def type-id='409ef3fc' const='yes' id='5ec7308c'/>
    <pointer-type-def type-id='5ec7308c' size-in-bits='64' id='d9919552'/>
    <qualified-type-def type-id='07cb9be1' const='yes' id='20f0aef1'/>
    <pointer-type-def type-id='20f0aef1' size-in-bits='64' id='b5e342c1'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='cf69b954' size-in-bits='64' id='8e8f2286'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='409ef3fc' size-in-bits='64' id='8900fbd1'/>
    <pointer-type-def type-id='e853bf05' size-in-bits='64' id='38990488'/>
    <function-decl name='vsp_version' mangled-name='vsp_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vsp_engine_create' mangled-name='vsp_engine_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_create'>
      <parameter type-id='b5e342c1' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='8900fbd1'/>
    </function-decl>
    <function-decl name='vsp_engine_get_stats' mangled-name='vsp_engine_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_get_stats'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='38990488' name='stats'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_get_allocator' mangled-name='vsp_engine_get_allocator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_get_allocator'>
      <parameter type-id='d9919552' name='engine'/>
      <return type-id='1c426b77'/>
    </function-decl>
    <class-decl name='vsp_engine' is-struct='yes' visibility='default' is-declaration-only='yes' id='823df769'/>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cf69b954'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8900fbd1'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lifetime.c' language='LANG_C11'>
    <class-decl name='vsp_deferred' size-in-bits='192' is-struct='yes' visibility='default' id='6603aab0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='next' type-id='1af8d936' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_deferred' type-id='6603aab0' id='4226260d'/>
    <pointer-type-def type-id='6603aab0' size-in-bits='64' id='1af8d936'/>
    <pointer-type-def type-id='4226260d' size-in-bits='64' id='1af8d937'/>
    <function-decl name='vsp_engine_retain' mangled-name='vsp_engine_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_retain'>
      <parameter type-id='8900fbd1' name='engine'/>
      <return type-id='8900fbd1'/>
    </function-decl>
    <function-decl name='vsp_engine_release' mangled-name='vsp_engine_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_release'>
      <parameter type-id='8900fbd1' name='engine'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_destroy' mangled-name='vsp_engine_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_destroy'>
      <parameter type-id='8900fbd1' name='engine'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_defer' mangled-name='vsp_engine_defer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_defer'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='1af8d937' name='call'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_clip_get_engine' mangled-name='vsp_clip_get_engine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_get_engine'>
      <parameter type-id='a4767c56' name='clip'/>
      <return type-id='8900fbd1'/>
    </function-decl>
    <function-decl name='vsp_clip_retain' mangled-name='vsp_clip_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_retain'>
      <parameter type-id='1f87e529' name='clip'/>
      <return type-id='1f87e529'/>
    </function-decl>
    <function-decl name='vsp_clip_release' mangled-name='vsp_clip_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_release'>
      <parameter type-id='1f87e529' name='clip'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='memory.c' language='LANG_C11'>
    <enum-decl name='vsp_reservation' id='3837abd4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_RESERVE_NEEDED' value='0'/>
      <enumerator name='VSP_RESERVE_OPTIONAL' value='1'/>
      <enumerator name='VSP_RESERVE_ALWAYS' value='2'/>
    </enum-decl>
    <typedef-decl name='vsp_reservation' type-id='3837abd4' id='57c3f268'/>
    <function-decl name='vsp_engine_set_memory_budget' mangled-name='vsp_engine_set_memory_budget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_set_memory_budget'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='budget_bytes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_set_cache_budget' mangled-name='vsp_engine_set_cache_budget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_set_cache_budget'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='budget_bytes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_purge' mangled-name='vsp_engine_purge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_purge'>
      <parameter type-id='8900fbd1' name='engine'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_reserve_memory' mangled-name='vsp_engine_reserve_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_reserve_memory'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='size_bytes'/>
      <parameter type-id='57c3f268' name='kind'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_engine_release_memory' mangled-name='vsp_engine_release_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_release_memory'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='size_bytes'/>
      <parameter type-id='57c3f268' name='kind'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='open.c' language='LANG_C11'>
    <enum-decl name='vsp_cache_policy' id='fba52d87'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_CACHE_AUTO' value='0'/>
      <enumerator name='VSP_CACHE_ALWAYS' value='1'/>
      <enumerator name='VSP_CACHE_NEVER' value='2'/>
    </enum-decl>
    <class-decl name='vsp_clip_options' size-in-bits='704' is-struct='yes' visibility='default' id='a857d2c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='strict' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='alpha_snap' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cache' type-id='d3dfbf93' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='segment_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='event_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='segments' type-id='ae5dbec7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='events' type-id='bb2789cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stored_size' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='shape_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='shapes' type-id='5a2fed53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='read_ahead_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_reader' size-in-bits='320' is-struct='yes' visibility='default' id='a3686df8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='read' type-id='a4391e2c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_cache_policy' type-id='fba52d87' id='d3dfbf93'/>
    <typedef-decl name='vsp_clip_options' type-id='a857d2c4' id='7cc39495'/>
    <typedef-decl name='vsp_reader' type-id='a3686df8' id='c4ac9321'/>
    <qualified-type-def type-id='7cc39495' const='yes' id='43c48e85'/>
    <pointer-type-def type-id='43c48e85' size-in-bits='64' id='5d6c9d7d'/>
    <qualified-type-def type-id='c4ac9321' const='yes' id='adb07f71'/>
    <pointer-type-def type-id='adb07f71' size-in-bits='64' id='c7d87c41'/>
    <pointer-type-def type-id='e1c37a62' size-in-bits='64' id='a4391e2c'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <function-decl name='vsp_clip_open_memory' mangled-name='vsp_clip_open_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_open_memory'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='size_bytes'/>
      <parameter type-id='5d6c9d7d' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='1f87e529'/>
    </function-decl>
    <function-decl name='vsp_clip_open_reader' mangled-name='vsp_clip_open_reader' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_open_reader'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='c7d87c41' name='reader'/>
      <parameter type-id='5d6c9d7d' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='1f87e529'/>
    </function-decl>
    <function-decl name='vsp_clip_open_file' mangled-name='vsp_clip_open_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_open_file'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='5d6c9d7d' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='1f87e529'/>
    </function-decl>
    <function-decl name='vsp_clip_open_range' mangled-name='vsp_clip_open_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_open_range'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='9da381c4' name='offset_bytes'/>
      <parameter type-id='9da381c4' name='size_bytes'/>
      <parameter type-id='5d6c9d7d' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='1f87e529'/>
    </function-decl>
    <function-type size-in-bits='64' id='e1c37a62'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='players.c' language='LANG_C11'>
    <class-decl name='vsp_player_options' size-in-bits='128' is-struct='yes' visibility='default' id='55b2822f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='event_capacity' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='keep_newest_events' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='start_at_key_frame' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_player_options' type-id='55b2822f' id='d87716f6'/>
    <qualified-type-def type-id='d87716f6' const='yes' id='14d461e6'/>
    <pointer-type-def type-id='14d461e6' size-in-bits='64' id='9655f424'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <function-decl name='vsp_player_create' mangled-name='vsp_player_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_create'>
      <parameter type-id='1f87e529' name='clip'/>
      <parameter type-id='9655f424' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='d2a2fd5c'/>
    </function-decl>
    <function-decl name='vsp_player_destroy' mangled-name='vsp_player_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_destroy'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_release' mangled-name='vsp_player_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_release'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_spawn' mangled-name='vsp_player_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_spawn'>
      <parameter type-id='1f87e529' name='clip'/>
      <parameter type-id='80f4b756' name='segment'/>
      <parameter type-id='f20c4cf5' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='d2a2fd5c'/>
    </function-decl>
    <function-decl name='vsp_engine_next_player' mangled-name='vsp_engine_next_player' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_next_player'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='c32d7e07' name='player'/>
      <return type-id='d2a2fd5c'/>
    </function-decl>
    <function-decl name='vsp_engine_poll_event' mangled-name='vsp_engine_poll_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_poll_event'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='b4b2f275' name='event'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_clip_preload' mangled-name='vsp_clip_preload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_preload'>
      <parameter type-id='1f87e529' name='clip'/>
      <parameter type-id='80f4b756' name='segment'/>
      <parameter type-id='361f7a7d' name='progress'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_clip_replace' mangled-name='vsp_clip_replace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_clip_replace'>
      <parameter type-id='1f87e529' name='old_clip'/>
      <parameter type-id='1f87e529' name='new_clip'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='renderers.c' language='LANG_C11'>
    <class-decl name='vsp_observer' size-in-bits='384' is-struct='yes' visibility='default' id='0ba129b9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='view_changed' type-id='1057a4ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='player_removed' type-id='1057a4ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='engine_closed' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='trim' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_observer' type-id='0ba129b9' id='0f963050'/>
    <typedef-decl name='vsp_task' type-id='19a57dbe' id='ae582063'/>
    <pointer-type-def type-id='48a0ad90' size-in-bits='64' id='e861ba1a'/>
    <qualified-type-def type-id='0f963050' const='yes' id='58f9a7e0'/>
    <pointer-type-def type-id='58f9a7e0' size-in-bits='64' id='db0322fe'/>
    <qualified-type-def type-id='ae582063' const='yes' id='b780c033'/>
    <pointer-type-def type-id='b780c033' size-in-bits='64' id='f8ae675b'/>
    <pointer-type-def type-id='c0e9ff73' size-in-bits='64' id='1057a4ff'/>
    <pointer-type-def type-id='ae582063' size-in-bits='64' id='3533e7b4'/>
    <class-decl name='vsp_task' is-struct='yes' visibility='default' is-declaration-only='yes' id='19a57dbe'/>
    <function-decl name='vsp_engine_add_observer' mangled-name='vsp_engine_add_observer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_add_observer'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='db0322fe' name='observer'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_engine_remove_observer' mangled-name='vsp_engine_remove_observer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_remove_observer'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_frame_release_planes' mangled-name='vsp_frame_release_planes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_frame_release_planes'>
      <parameter type-id='d7c70e6f' name='frame'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_frame_restore_planes' mangled-name='vsp_frame_restore_planes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_frame_restore_planes'>
      <parameter type-id='d7c70e6f' name='frame'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_task_start' mangled-name='vsp_task_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_task_start'>
      <parameter type-id='d7c70e6f' name='frame'/>
      <parameter type-id='e861ba1a' name='run'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='3533e7b4'/>
    </function-decl>
    <function-decl name='vsp_task_is_done' mangled-name='vsp_task_is_done' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_task_is_done'>
      <parameter type-id='f8ae675b' name='task'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_task_end' mangled-name='vsp_task_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_task_end'>
      <parameter type-id='3533e7b4' name='task'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='48a0ad90'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d7c70e6f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c0e9ff73'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d2a2fd5c'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='update.c' language='LANG_C11'>
    <function-decl name='vsp_engine_update' mangled-name='vsp_engine_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_update'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='elapsed_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_decode' mangled-name='vsp_engine_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_decode'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='9da381c4' name='budget_ns'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_engine_set_time_scale' mangled-name='vsp_engine_set_time_scale' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_set_time_scale'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='a0eb0f08' name='scale'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_engine_set_clock_scale' mangled-name='vsp_engine_set_clock_scale' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_set_clock_scale'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='3ff5601b' name='clock'/>
      <parameter type-id='a0eb0f08' name='scale'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_engine_set_exact' mangled-name='vsp_engine_set_exact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_engine_set_exact'>
      <parameter type-id='8900fbd1' name='engine'/>
      <parameter type-id='c894953d' name='exact'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_wait' mangled-name='vsp_player_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_wait'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='9da381c4' name='timeout_ns'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='control.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='4064' id='040ffb78'>
      <subrange length='508' type-id='f0981eec' id='29bc7ef0'/>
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
    <class-decl name='vsp_error' size-in-bits='4096' is-struct='yes' visibility='default' id='f2182387'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='7ef9f644' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='040ffb78' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_play_options' size-in-bits='512' is-struct='yes' visibility='default' id='3dd91040'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='loops' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fade_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='frame_offset' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='frame_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='ping_pong' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reverse' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='unless_playing' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='clip' type-id='1f87e529' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='unless_finished' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='from_next_update' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_error' type-id='f2182387' id='5618cae8'/>
    <typedef-decl name='vsp_error_code' type-id='bb292228' id='7ef9f644'/>
    <typedef-decl name='vsp_play_options' type-id='3dd91040' id='3f97e0ad'/>
    <typedef-decl name='vsp_player' type-id='b13ec2f6' id='53881267'/>
    <qualified-type-def type-id='3f97e0ad' const='yes' id='702fac7d'/>
    <pointer-type-def type-id='702fac7d' size-in-bits='64' id='f20c4cf5'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='bb3be308' size-in-bits='64' id='1f87e529'/>
    <pointer-type-def type-id='5618cae8' size-in-bits='64' id='333f11bf'/>
    <pointer-type-def type-id='53881267' size-in-bits='64' id='d2a2fd5c'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='vsp_player_play' mangled-name='vsp_player_play' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_play'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='80f4b756' name='segment'/>
      <parameter type-id='f20c4cf5' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_queue' mangled-name='vsp_player_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_queue'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='80f4b756' name='segment'/>
      <parameter type-id='f20c4cf5' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_stop' mangled-name='vsp_player_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_stop'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_clear_queue' mangled-name='vsp_player_clear_queue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_clear_queue'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_keep_ready' mangled-name='vsp_player_keep_ready' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_keep_ready'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='80f4b756' name='segment'/>
      <parameter type-id='f20c4cf5' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_clear_ready' mangled-name='vsp_player_clear_ready' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_clear_ready'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_set_paused' mangled-name='vsp_player_set_paused' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_paused'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='c894953d' name='paused'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_set_speed' mangled-name='vsp_player_set_speed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_speed'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='a0eb0f08' name='speed'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_set_clock' mangled-name='vsp_player_set_clock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_clock'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='3ff5601b' name='clock'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_advance' mangled-name='vsp_player_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_advance'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='9da381c4' name='elapsed_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_set_update_rate' mangled-name='vsp_player_set_update_rate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_update_rate'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='a0eb0f08' name='frames_per_second'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_seek' mangled-name='vsp_player_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_seek'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='3ff5601b' name='frame'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_seek_time' mangled-name='vsp_player_seek_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_seek_time'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='9da381c4' name='time_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_step' mangled-name='vsp_player_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_step'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='3ff5601b' name='frames'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='vsp_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='b13ec2f6'/>
  </abi-instr>
  <abi-instr address-size='64' path='group.c' language='LANG_C11'>
    <function-decl name='vsp_player_join' mangled-name='vsp_player_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_join'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='d2a2fd5c' name='other'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_leave' mangled-name='vsp_player_leave' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_leave'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='listeners.c' language='LANG_C11'>
    <class-decl name='vsp_listener' size-in-bits='256' is-struct='yes' visibility='default' id='0e36acb7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='update' type-id='f92d0954' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='removed' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_step' size-in-bits='256' is-struct='yes' visibility='default' id='1acddc85'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='elapsed_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='step_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='advanced_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='clock_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_listener' type-id='0e36acb7' id='623483a2'/>
    <typedef-decl name='vsp_step' type-id='1acddc85' id='4d8876ec'/>
    <pointer-type-def type-id='127b422a' size-in-bits='64' id='f92d0954'/>
    <qualified-type-def type-id='623483a2' const='yes' id='56661f52'/>
    <pointer-type-def type-id='56661f52' size-in-bits='64' id='7ac389e8'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='4d8876ec' size-in-bits='64' id='c00e6525'/>
    <function-decl name='vsp_player_add_listener' mangled-name='vsp_player_add_listener' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_add_listener'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='7ac389e8' name='listener'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='127b422a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c00e6525'/>
      <return type-id='c894953d'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='player.c' language='LANG_C11'>
    <enum-decl name='vsp_event_type' id='3d8749ab'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_EVENT_STARTED' value='1'/>
      <enumerator name='VSP_EVENT_FRAME' value='2'/>
      <enumerator name='VSP_EVENT_LOOPED' value='3'/>
      <enumerator name='VSP_EVENT_FINISHED' value='4'/>
      <enumerator name='VSP_EVENT_ERROR' value='5'/>
      <enumerator name='VSP_EVENT_OVERFLOW' value='6'/>
    </enum-decl>
    <enum-decl name='vsp_player_state' id='39299c51'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_STATE_STOPPED' value='0'/>
      <enumerator name='VSP_STATE_PLAYING' value='1'/>
      <enumerator name='VSP_STATE_PAUSED' value='2'/>
      <enumerator name='VSP_STATE_FINISHED' value='3'/>
    </enum-decl>
    <class-decl name='vsp_event' size-in-bits='512' is-struct='yes' visibility='default' id='e391a335'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='877d7d97' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='error' type-id='7ef9f644' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='lost' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='segment' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='clip' type-id='1f87e529' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='player' type-id='d2a2fd5c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_player_status' size-in-bits='576' is-struct='yes' visibility='default' id='d8d616fd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='state' type-id='4f7b752d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='first_frame' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='frame_count' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='queued' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='time_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='loops_done' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='speed' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='clip' type-id='1f87e529' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='segment' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='direction' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='clock' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_event' type-id='e391a335' id='f00a3caa'/>
    <typedef-decl name='vsp_event_type' type-id='3d8749ab' id='877d7d97'/>
    <typedef-decl name='vsp_player_state' type-id='39299c51' id='4f7b752d'/>
    <typedef-decl name='vsp_player_status' type-id='d8d616fd' id='7d31208a'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <qualified-type-def type-id='53881267' const='yes' id='81492a17'/>
    <pointer-type-def type-id='81492a17' size-in-bits='64' id='c32d7e07'/>
    <pointer-type-def type-id='f00a3caa' size-in-bits='64' id='b4b2f275'/>
    <pointer-type-def type-id='3f97e0ad' size-in-bits='64' id='a346ea76'/>
    <pointer-type-def type-id='7d31208a' size-in-bits='64' id='a2df705d'/>
    <function-decl name='vsp_player_set_user' mangled-name='vsp_player_set_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_user'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_get_user' mangled-name='vsp_player_get_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_user'>
      <parameter type-id='c32d7e07' name='player'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='vsp_player_set_hidden' mangled-name='vsp_player_set_hidden' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_hidden'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='c894953d' name='hidden'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_set_priority' mangled-name='vsp_player_set_priority' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_set_priority'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='3ff5601b' name='priority'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_is_ready' mangled-name='vsp_player_is_ready' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_is_ready'>
      <parameter type-id='c32d7e07' name='player'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_get_status' mangled-name='vsp_player_get_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_status'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='a2df705d' name='status'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vsp_player_get_entry' mangled-name='vsp_player_get_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_entry'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='3ff5601b' name='place'/>
      <parameter type-id='7d3cd834' name='segment'/>
      <parameter type-id='a346ea76' name='options'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vsp_player_poll_event' mangled-name='vsp_player_poll_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_poll_event'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='b4b2f275' name='event'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='shapes.c' language='LANG_C11'>
    <enum-decl name='vsp_moment' id='a0eea316'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VSP_ON_SHOW' value='0'/>
      <enumerator name='VSP_AT_PLAYHEAD' value='1'/>
    </enum-decl>
    <typedef-decl name='vsp_moment' type-id='a0eea316' id='7aaa66a2'/>
    <pointer-type-def type-id='0d65a5fb' size-in-bits='64' id='da4515e6'/>
    <class-decl name='vsp_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='b13ec2f7'/>
    <function-decl name='vsp_player_get_shape' mangled-name='vsp_player_get_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_shape'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='1b3cee8e' name='kind'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='7aaa66a2' name='moment'/>
      <parameter type-id='da4515e6' name='shape'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='spans.c' language='LANG_C11'>
    <class-decl name='vsp_span' size-in-bits='448' is-struct='yes' visibility='default' id='c19c5c73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='clip' type-id='1f87e529' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='end_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='clip_time_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fade_start_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fade_end_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='direction' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='fades_out' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_span' type-id='c19c5c73' id='f7b79966'/>
    <pointer-type-def type-id='f7b79966' size-in-bits='64' id='e0fa1bf3'/>
    <function-decl name='vsp_player_get_spans' mangled-name='vsp_player_get_spans' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_spans'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='e0fa1bf3' name='spans'/>
      <parameter type-id='3ff5601b' name='capacity'/>
      <return type-id='3ff5601b'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='state.c' language='LANG_C11'>
    <function-decl name='vsp_player_save' mangled-name='vsp_player_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_save'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='eaa32e2f' name='buffer'/>
      <parameter type-id='b59d7dce' name='capacity_bytes'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='vsp_player_restore' mangled-name='vsp_player_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_restore'>
      <parameter type-id='d2a2fd5c' name='player'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='size_bytes'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='view.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='96' id='c723f882'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='288' id='c314e7ac'>
      <subrange length='9' type-id='f0981eec' id='12e4273c'/>
    </array-type-def>
    <class-decl name='vsp_composite_options' size-in-bits='128' is-struct='yes' visibility='default' id='25e6a41b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='straight_alpha' type-id='70e11a12' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_frame' size-in-bits='1984' is-struct='yes' visibility='default' id='f6f2ef9c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='clip' type-id='1f87e529' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cached' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='area' type-id='cb3de1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bounds' type-id='cb3de1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='planes' type-id='357f42e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='planes_released' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1184'>
        <var-decl name='chroma_shift_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='chroma_shift_y' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='chroma_offset_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='chroma_offset_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='matrix' type-id='c314e7ac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='bias' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1696'>
        <var-decl name='premultiplied' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='alpha_snap_low' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1760'>
        <var-decl name='alpha_snap_high' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='has_light' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1824'>
        <var-decl name='alpha_bounds' type-id='cb3de1ec' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_plane' size-in-bits='192' is-struct='yes' visibility='default' id='d8c8ee2f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stride_bytes' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vsp_view' size-in-bits='512' is-struct='yes' visibility='default' id='51f991b2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame' type-id='d7c70e6f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fade_frame' type-id='d7c70e6f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fade_weight' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='fade_offset_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fade_offset_y' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='bounds' type-id='cb3de1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='hidden' type-id='70e11a12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='slot' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vsp_composite_options' type-id='25e6a41b' id='6906f110'/>
    <typedef-decl name='vsp_frame' type-id='f6f2ef9c' id='3a45c30f'/>
    <typedef-decl name='vsp_plane' type-id='d8c8ee2f' id='21f2f480'/>
    <typedef-decl name='vsp_view' type-id='51f991b2' id='f8f2581f'/>
    <array-type-def dimensions='1' type-id='21f2f480' size-in-bits='768' id='357f42e7'>
      <subrange length='4' type-id='f0981eec' id='16fe7105'/>
    </array-type-def>
    <qualified-type-def type-id='6906f110' const='yes' id='e884fa20'/>
    <pointer-type-def type-id='e884fa20' size-in-bits='64' id='13559dbe'/>
    <qualified-type-def type-id='3a45c30f' const='yes' id='4bff391f'/>
    <pointer-type-def type-id='4bff391f' size-in-bits='64' id='d7c70e6f'/>
    <qualified-type-def type-id='f8f2581f' const='yes' id='226adc2f'/>
    <pointer-type-def type-id='226adc2f' size-in-bits='64' id='33385bdf'/>
    <function-decl name='vsp_player_get_view' mangled-name='vsp_player_get_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_view'>
      <parameter type-id='c32d7e07' name='player'/>
      <return type-id='33385bdf'/>
    </function-decl>
    <function-decl name='vsp_player_get_alpha' mangled-name='vsp_player_get_alpha' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_get_alpha'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='a6c45d85' name='x'/>
      <parameter type-id='a6c45d85' name='y'/>
      <return type-id='b96825af'/>
    </function-decl>
    <function-decl name='vsp_player_composite' mangled-name='vsp_player_composite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_player_composite'>
      <parameter type-id='c32d7e07' name='player'/>
      <parameter type-id='eaa32e2f' name='pixels'/>
      <parameter type-id='3ff5601b' name='width'/>
      <parameter type-id='3ff5601b' name='height'/>
      <parameter type-id='b59d7dce' name='stride_bytes'/>
      <parameter type-id='13559dbe' name='options'/>
      <parameter type-id='333f11bf' name='error'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='rate.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <function-decl name='vsp_seconds_to_ns' mangled-name='vsp_seconds_to_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vsp_seconds_to_ns'>
      <parameter type-id='a0eb0f08' name='seconds'/>
      <return type-id='9da381c4'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
