extends "../suite.gd"
## An AnimationPlayer or an AnimationTree drives "attack", which has six frames in 0.24 s.

var sprite: VSprite2D
var player := AnimationPlayer.new()
var animation := Animation.new()


func _ready() -> void:
	sprite = add_sprite()
	sprite.name = "Sprite"
	sprite.loop = false
	sprite.frame_event.connect(func(event: StringName) -> void: heard.append(String(event)))
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("attack", animation)
	add_child(player)
	animation.length = 0.24
	key("animation", {0.0: &"attack"}, Animation.UPDATE_DISCRETE)


func key(property: String, keys: Dictionary, mode := Animation.UPDATE_CONTINUOUS) -> void:
	var track := animation.add_track(Animation.TYPE_VALUE, 0)
	animation.track_set_path(track, "Sprite:" + property)
	animation.value_track_set_update_mode(track, mode)
	for time: float in keys:
		animation.track_insert_key(track, time, keys[time])


func add_tree() -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeAnimation.new()
	tree.tree_root.animation = "attack"
	add_child(tree)
	tree.anim_player = tree.get_path_to(player)
	return tree


func test_keyed_frames_fire_their_events_once_at_any_speed() -> void:
	key("frame", {0.0: 0, 0.24: 5})
	sprite.animation = "attack"
	for speed: float in [1.0, 5.0, 0.5]:
		player.play("attack", -1, speed)
		await player.animation_finished
		await steps(1)
		equal(heard, ["wind_up", "strike"])
		heard.clear()
	player.play_backwards("attack")
	await player.animation_finished
	await steps(1)
	equal(heard, ["strike", "wind_up"])


func test_a_tree_that_loops_keyed_frames_fires_in_each_loop() -> void:
	key("frame", {0.0: 0, 0.239: 5})
	animation.loop_mode = Animation.LOOP_LINEAR
	animation.track_set_interpolation_loop_wrap(0, false)
	add_tree()
	await steps(22)
	equal(heard, ["wind_up", "strike", "wind_up", "strike"])


func test_a_scripts_jump_fires_nothing() -> void:
	key("frame", {0.0: 0, 0.24: 5})
	sprite.animation = "attack"
	sprite.frame = 5
	await steps(2)
	equal(heard, [])


func test_keyed_play_follows_speed_and_pause() -> void:
	key("playing", {0.0: true}, Animation.UPDATE_DISCRETE)
	sprite.animation = "attack"
	player.speed_scale = 0.5
	player.play("attack")
	await steps(5)
	player.pause()
	await steps(5)
	check(absf(sprite.get_time() - player.current_animation_position) < 0.021, "it is at %s" % sprite.get_time())
	player.play()
	await player.animation_finished
	await steps(3)
	equal([heard, sprite.frame, sprite.is_playing()], [["wind_up", "strike"], 5, false])
	sprite.play("idle")
	equal(sprite.get_playing_speed(), 1.0)


func test_keyed_play_fires_a_one_shot_once_in_each_run() -> void:
	key("playing", {0.0: true})
	key("frame", {0.0: 0}, Animation.UPDATE_DISCRETE)
	animation.length = 0.6
	for i in 2:
		player.play("attack")
		await player.animation_finished
		equal(heard, ["wind_up", "strike"])
		heard.clear()
	animation.loop_mode = Animation.LOOP_LINEAR
	animation.remove_track(0)
	player.play("attack")
	await steps(55)
	equal(heard, ["wind_up", "strike", "wind_up", "strike"])


func test_a_tree_plays_a_one_shot_once_and_holds_it_while_inactive() -> void:
	key("playing", {0.0: true}, Animation.UPDATE_DISCRETE)
	var tree := add_tree()
	await steps(4)
	tree.active = false
	await steps(15)
	equal(heard, ["wind_up"])
	tree.active = true
	await steps(30)
	equal(heard, ["wind_up", "strike"])
