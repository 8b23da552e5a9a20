# An automatic rifle with a selector: a climb that levels off, then a sway from side to side.
extends: rifle
ammo: {magazine: 30, reserve: 120, chamber: true, reload_time: 2.3}
fire: {rpm: 700, modes: [burst, semi], buffer: 0.08}
ads: {in_time: 0.27, out_time: 0.22, iron_zoom: 1.2, gun_fov: 55, sight_gun_fov: {iron: 50}, follows_clips: true}
crosshair:
  unit: degrees
  follows_speed: true
  states:
    crouch_walk: {when: [crouching, moving, not airborne], angle: 1.7}
    aimed_jump: {when: [aiming, airborne], angle: 2.0, time: 0.12}
kickback: {hip: 1, distance: 0.0165, tilt: 1.62, build_up: 0.0005, max_offset: 0.0015}
recoil:
  mode: pattern
  keep: 0.6
  rise: 0.035
  fall: 0.12
  reset: 0.1
  cool_time: 0.5
  pattern_end: loop
  loop_from: 19
  scatter_yaw: {size: 0.04, growth: 0.008, carry: 0.8}
  scatter_pitch: {size: 0.03, growth: 0.004, carry: 0.8}
  pattern: [
    [0.0, 1.0], [0.05, 0.95], [0.1, 0.95], [0.2, 0.9], [0.25, 0.85], [0.25, 0.8], [0.15, 0.7], [0.0, 0.65],
    [-0.2, 0.55], [-0.35, 0.5], [-0.45, 0.4], [-0.45, 0.35], [-0.35, 0.3], [-0.2, 0.25], [0.0, 0.2],
    [0.2, 0.2], [0.35, 0.15], [0.4, 0.1],
    [0.4, 0.1], [0.3, 0.1], [0.1, 0.05], [-0.15, 0.05], [-0.3, 0.05], [-0.4, 0.0], [-0.35, 0.0],
    [-0.25, 0.05], [-0.1, 0.05], [0.15, 0.05], [0.25, 0.05], [0.35, 0.05],
  ]
jitter: {hip: 1.5, yaw: 0.18, pitch: 0.12, shift: 0.0005}
sprint: {offset: [0.01, 0.03, -0.02]}
equip: {offset: [0.03, -0.04, -0.22], rotation: [-15, -30, -10]}
