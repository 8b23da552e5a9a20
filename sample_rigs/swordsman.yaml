# The sample swordsman's moveset. Frames count from each clip's start.
#   X, X, X: the combo    X, a pause, X: a thrust    tap Y: a thrust    hold Y and let go: a charged blow
#   A: a roll             236X (down, down-forward, forward, X): a wave
fps: 60
idle: idle
resources: {stamina: 100}
limits: {stamina: 100}

commands:
  move: {input: stick, keeps_combo: true}
  light: {input: X, priority: 1}
  stab: {input: tap Y, priority: 1}
  heavy: {input: charge Y 0.2 0.8, priority: 1}
  special: {input: 236X, priority: 1}
  dodge: {input: A, priority: 2}

weapons:
  sword:
    - {command: move, clip: walk}
    - {command: light, clip: slash_1}
    - {command: light, clip: slash_2, after: slash_1}
    - {command: light, clip: slash_3, after: slash_2}
    - {command: light, clip: thrust, after: slash_1, delayed: true}
    - {command: stab, clip: thrust}
    - {command: heavy, clip: heavy}
    - {command: special, clip: wave}
    - {command: dodge, clip: roll}

reactions: {hit: hit, knock_back: hit, knock_down: hit, parried: hit}

attack_types:
  cut: {effect: sparks, sound: blade_cut}
  pierce: {effect: sparks, sound: blade_pierce}

hits:
  slash:
    poise: 10
    attack_type: cut
    hit_stop: {time: 0.05}
    camera: {yaw: 0.4}
  finisher:
    damage: 1.8
    poise: 25
    attack_type: cut
    direction: down
    reaction: knock_back
    hit_stop: {time: 0.1}
    camera: {pitch: -1, noise: 0.3}
  thrust:
    damage: 1.4
    poise: 15
    status: {bleed: 35}
    attack_type: pierce
    hit_stop: {time: 0.05}
    camera: {dolly: 0.04}
  smash:
    charge_damage: [2, 3.5]
    poise: 60
    attack_type: cut
    direction: down
    reaction: knock_down
    hit_stop: {time: 0.15}
    camera: {ped_y: -0.05, pitch: -1.5, noise: 0.4}
  wave: {damage: 1.5, poise: 20, direction: up, reaction: launch}

clips:
  idle:
    length: 120
    loop: true
    events:
      - {type: cost, frame: 60, resource: stamina, amount: -50}
  walk:
    length: 60
    loop: true
    events:
      - {type: sound, frame: 15, name: step_right}
      - {type: cost, frame: 30, resource: stamina, amount: -15}
      - {type: sound, frame: 45, name: step_left}
  slash_1:
    length: 40
    marks:
      - {mark: buffer_guard, frame: 5}
      - {mark: early_cancel, frame: 10, commands: [dodge]}
      - {mark: earliest_exit, frame: 24}
      - {mark: latest_exit, frame: 36}
      - {mark: command_reset, frame: 54}
    events:
      - {type: distance_magnet, frame: 2, end: 11, gap: 1.2}
      - {type: sound, frame: 10, name: swing}
      - {type: hitbox, frame: 12, end: 17, box: blade, bone: blade, hit: slash}
  slash_2:
    length: 40
    marks:
      - {mark: buffer_guard, frame: 5}
      - {mark: early_cancel, frame: 9, commands: [dodge]}
      - {mark: earliest_exit, frame: 24}
      - {mark: command_reset, frame: 48}
    events:
      - {type: turn_magnet, frame: 0, end: 9}
      - {type: sound, frame: 9, name: swing}
      - {type: hitbox, frame: 11, end: 16, box: blade, bone: blade, hit: slash}
  slash_3:
    length: 56
    marks:
      - {mark: early_cancel, frame: 14, commands: [dodge]}
      - {mark: earliest_exit, frame: 42}
    events:
      - {type: trail, frame: 16, end: 26, name: blade}
      - {type: sound, frame: 16, name: swing_heavy}
      - {type: hitbox, frame: 18, end: 23, box: blade, bone: blade, hit: finisher, arc: 90}
  thrust:
    length: 50
    marks:
      - {mark: early_cancel, frame: 12, commands: [dodge]}
      - {mark: earliest_exit, frame: 36}
    events:
      - {type: distance_magnet, frame: 11, end: 20, range: 4, speed: 8, gap: 1.4}
      - {type: sound, frame: 15, name: stab}
      - {type: hitbox, frame: 16, end: 20, box: blade, bone: blade, hit: thrust, reach: 1.9, arc: 40}
  heavy:
    length: 86
    marks:
      - {mark: early_cancel, frame: 32, commands: [dodge]}
      - {mark: earliest_exit, frame: 68}
    events:
      - {type: super_armour, frame: 16, end: 44}
      - {type: effect, frame: 16, name: charge_glow, socket: blade, remove_on_interrupt: true}
      - {type: cost, frame: 32, resource: stamina, amount: 30}
      - {type: sound, frame: 37, name: swing_heavy}
      - {type: hitbox, frame: 39, end: 44, box: blade, bone: blade, hit: smash, reach: 1.8, arc: 90}
      - {type: camera_shake, frame: 44, ped_y: -0.03, noise: 0.5}
      - {type: damage_taken, frame: 44, end: 62}
  wave:
    length: 58
    marks:
      - {mark: early_cancel, frame: 18, commands: [dodge]}
      - {mark: earliest_exit, frame: 44}
    events:
      - {type: cost, frame: 20, resource: stamina, amount: 25}
      - {type: trail, frame: 23, end: 29, name: blade}
      - {type: projectile, frame: 25, name: wave, socket: blade, hit: wave, speed: 10, lifetime: 1}
  roll:
    length: 42
    marks:
      - {mark: earliest_exit, frame: 33}
    events:
      - {type: cost, frame: 0, resource: stamina, amount: 15}
      - {type: invincible, frame: 7, end: 28}
  hit:
    length: 30
    marks:
      - {mark: earliest_exit, frame: 20}
