# A whole melee moveset, for the clips of Kay Lousberg's KayKit knight. It needs an attack shape called blade.
fps: 30
idle: Idle
flags: [airborne]
resources: {stamina: 100}
regen: {stamina: {rate: 25, delay: 1}}

commands:
  move: {input: stick, keeps_combo: true}
  light: {input: X, priority: 1}
  heavy: {input: tap Y | charge Y 0.3 0.8, priority: 1}
  jump: {input: A, priority: 1}
  guard: {input: LB, priority: 1, held: true}
  parry: {input: LT, priority: 1}
  roll: {input: B, priority: 2}

weapons:
  sword:
    - {command: move, clip: Running_A, when: not airborne}
    - {command: light, clip: 1H_Melee_Attack_Slice_Diagonal}
    - {command: light, clip: 1H_Melee_Attack_Slice_Horizontal, after: 1H_Melee_Attack_Slice_Diagonal}
    - {command: light, clip: 2H_Melee_Attack_Spin, after: 1H_Melee_Attack_Slice_Horizontal, when: hit}
    - {command: light, clip: 2H_Melee_Attack_Stab, when: [stick, not airborne]}
    - {command: light, clip: 1H_Melee_Attack_Chop, when: airborne}
    - {command: light, clip: 1H_Melee_Attack_Stab, after: Block_Attack, when: parried}
    - {command: heavy, clip: 2H_Melee_Attack_Slice, when: not airborne}
    - {command: heavy, clip: 2H_Melee_Attack_Chop, charge: 1, when: not airborne}
    - {command: jump, clip: Jump_Start, when: not airborne}
    - {command: guard, clip: Blocking, when: not airborne}
    - {command: parry, clip: Block_Attack, when: not airborne}
    - {command: roll, clip: Dodge_Backward, when: not airborne}
    - {command: roll, clip: Dodge_Forward, when: [not airborne, stick]}

hits:
  cut: {hit_stop: {time: 0.05}, direction: right}
  spin: {damage: 1.5, hit_stop: {time: 0.08}, reaction: knock_back}
  smash: {damage: 1.5, charge_damage: [2, 3], hit_stop: {time: 0.1}, direction: down}
  riposte: {damage: 4, hit_stop: {time: 0.15}, reaction: knock_back}

reactions: {hit: Hit_A, knock_back: Hit_B, guard_break: Hit_B, death: Death_A}

clips:
  Idle: {loop: true}
  Running_A: {loop: true}
  1H_Melee_Attack_Slice_Diagonal:
    buffer: guard
    marks: &chain
      - {mark: buffer_guard, frame: 4}
      - {mark: early_cancel, frame: 5, commands: [roll]}
      - {mark: earliest_exit, frame: 18}
    events:
      - &step {type: distance_magnet, frame: 0, end: 6, gap: 1.5}
      - &tire {type: cost, frame: 5, resource: stamina, amount: 15}
      - {type: hitbox, frame: 10, end: 15, box: blade, hit: cut}
  1H_Melee_Attack_Slice_Horizontal:
    buffer: guard
    marks: *chain
    events: [*step, *tire, {type: hitbox, frame: 6, end: 12, box: blade, hit: cut}]
  2H_Melee_Attack_Spin:
    marks: [{mark: earliest_exit, frame: 55}]
    events: [*tire, {type: hitbox, frame: 19, end: 45, box: blade, hit: spin}]
  2H_Melee_Attack_Stab:
    marks: &late [{mark: earliest_exit, frame: 30}]
    events: [*step, *tire, {type: hitbox, frame: 10, end: 16, box: blade, hit: spin}]
  1H_Melee_Attack_Chop:
    next: {clip: Jump_Idle, when: airborne}
    events: [*step, *tire, {type: hitbox, frame: 16, end: 21, box: blade, hit: smash}]
  1H_Melee_Attack_Stab:
    marks: *late
    events: [*step, {type: hitbox, frame: 10, end: 16, box: blade, hit: riposte}]
  2H_Melee_Attack_Slice:
    events: [*step, *tire, {type: hitbox, frame: 10, end: 16, box: blade, hit: smash}]
  2H_Melee_Attack_Chop:
    events:
      - *step
      - {type: cost, frame: 5, resource: stamina, amount: 30}
      - {type: super_armour, frame: 8, end: 28}
      - {type: hitbox, frame: 22, end: 28, box: blade, hit: smash}
  Jump_Start: {next: [Jump_Land, {clip: Jump_Idle, when: airborne}]}
  Jump_Idle: {loop: true, next: {clip: Jump_Land, when: not airborne}}
  Jump_Land: {marks: [{mark: earliest_exit, frame: 8}]}
  Blocking:
    loop: true
    events: [{type: block, frame: 0, end: 32, share: 0.1, resource: stamina, cost: 40}]
  Block_Attack:
    buffer: guard
    marks: [{mark: earliest_exit, frame: 16}]
    events: [{type: parry, frame: 2, end: 12}]
  Dodge_Backward: &roll
    events: [{type: cost, frame: 0, resource: stamina, amount: 20}, {type: invincible, frame: 1, end: 10}]
  Dodge_Forward: *roll
  Hit_A: {}
  Hit_B: {}
  Death_A: {}
