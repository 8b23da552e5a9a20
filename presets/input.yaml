# The preview's controls. Your own copy needs only the lines that you change.
# Keys have Blender's names (w, space, left_shift, one, f9, leftmouse, wheelupmouse).
# Pad controls are named as on an Xbox pad: pad_a, pad_lb, pad_rt, pad_ls (the stick's click), pad_up.
# Two controls joined by + are a chord: the second counts differently while the first is held.
format: 1
move_stick: left
look_stick: right

# In both previews. Esc always stops.
common:
  forward: [w, up_arrow]
  back: [s, down_arrow]
  left: [a, left_arrow]
  right: [d, right_arrow]
  free_mouse: [tab]
  record: [f9, pad_start]
  restart: [back_space]
  slow_motion: [t, pad_up]
  pause: [p, pad_back]
  step: [period, pad_right]
  help: [h]

shooter:
  fire: [leftmouse, pad_rt]
  aim: [rightmouse, pad_lt]
  reload: [r, pad_x]
  sprint: [left_shift, left_ctrl, pad_ls]
  inspect: [i, pad_left+pad_x]
  holster: [x, pad_left+pad_y]
  fire_mode: [b, pad_left+pad_b]
  play_clip: [g, pad_left+pad_a]
  peek_left: [q, pad_lb]
  peek_right: [e, pad_rb]
  hold_breath: [left_shift, pad_ls]
  jump: [space, pad_a]
  crouch: [c, pad_b]
  prone: [z, pad_down]
  sight: [f, middlemouse, pad_y]
  view: [v, pad_rs]

combo:
  dummy_attack: [f, pad_down]
  # These set and clear the moveset's first four flags.
  flag_1: [one, pad_left]
  flag_2: [two]
  flag_3: [three]
  flag_4: [four]

# The buttons that a moveset's gestures name. One that is not listed borrows a line that the moveset does not use.
buttons:
  X: [leftmouse, j, pad_x]
  Y: [rightmouse, i, pad_y]
  A: [space, k, pad_a]
  B: [left_shift, l, pad_b]
  LB: [q, pad_lb]
  RB: [e, pad_rb]
  LT: [u, pad_lt]
  RT: [o, pad_rt]
  LS: [z, pad_ls]
  RS: [c, pad_rs]
