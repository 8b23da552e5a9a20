# The built-in frame events. A project declares its own in the same form, under `event_types` in a moveset.
# Only a built-in parameter has a `label`, for where its name would not do in a form.

hitbox:
  kind: span
  colour: "#e5484d"
  help: Hits each target that it touches, once
  params:
    box: {label: Attack Shape, type: text, help: "The attack shape that hits, or the name of a box in the game"}
    bone: {type: bone, help: The bone that carries it}
    hit: {label: Hit Data, type: hit, help: Its hit data}
    reach: {type: number, default: 1.5, unit: m, low: 0, high: 1000, help: How far it reaches without an attack shape}
    arc: {type: number, default: 180, unit: °, low: 0, high: 360, help: How wide it sweeps without an attack shape}

projectile:
  colour: "#f0763a"
  help: Spawns something that flies or lingers
  params:
    name: {type: text, help: "Which projectile, area, dummy or buff"}
    spawns: {type: choice, choices: [projectile, area, dummy, buff], help: An area or a dummy stays in place}
    socket: {label: Bone, type: bone, help: The bone that it starts from}
    hit: {label: Hit Data, type: hit, help: Its hit data}
    path: {type: choice, choices: [straight, arc, homing, boomerang], help: How it flies}
    speed: {type: number, default: 15, unit: m/s, low: 0, high: 10000, help: Its speed at the start}
    lifetime: {type: number, default: 2, unit: s, low: 0.001, high: 600, help: How long it lasts}
    radius: {type: number, default: 0.2, unit: m, low: 0, high: 1000, help: Its size}
    pitch: {label: Launch Angle, type: number, unit: °, low: -90, high: 90, help: How steeply it starts upward}
    gravity: {type: number, default: 9.81, unit: m/s², low: 0, high: 1000, help: How fast an arc falls}
    turn_rate: {type: number, default: 180, unit: °/s, low: 0, high: 100000, help: How fast it homes}
    hit_count: {label: Hits per Target, type: integer, default: 1, low: 1, high: 1000, help: How often it can hit one target}
    piercing: {type: boolean, help: Whether it flies on through a target}
    rehit_interval: {label: Between Hits, type: number, default: 0.2, unit: s, low: 0, high: 600, help: The time between hits on one target}
    on_hit: {label: Spawn on Hit, type: text, help: The moveset's projectile that it spawns on its first hit}
    on_end: {label: Spawn at End, type: text, help: The one that it spawns if it lands or runs out of time}

fire:
  colour: "#ffb224"
  help: A gun's shot
  params:
    socket: {label: Bone, type: bone, help: "The bone that the shot leaves from, if not the muzzle"}

ammo:
  colour: "#f5d90a"
  help: The rounds go in. A reload that is cancelled before this gains nothing

magazine_out:
  colour: "#bd8b5e"
  help: The magazine leaves the gun
  params:
    socket: {label: Bone, type: bone, help: "The magazine's bone, from which a game may drop a copy"}

magazine_in:
  colour: "#e0b98a"
  help: The magazine is seated
  params:
    socket: {label: Bone, type: bone, help: The magazine's bone}

eject:
  colour: "#d9a441"
  help: A spent shell leaves the gun
  params:
    socket: {label: Bone, type: bone, help: The bone that the shell leaves from}

cost:
  colour: "#c9a227"
  help: Spends a resource. Nothing is spent if the clip is interrupted before it
  params:
    resource: {type: resource, help: What is spent}
    amount: {type: number, low: -1e12, high: 1e12, help: How much. A negative amount is a gain}

buff:
  colour: "#8fbf3f"
  help: Gives a buff
  params:
    name: {type: text, help: Which buff}
    target: {label: Given To, type: choice, choices: [self, target], help: "Who gets it: the character, or the nearest target"}

distance_magnet:
  kind: span
  colour: "#29a383"
  help: Slides the attacker toward the nearest target in range
  params:
    range: {type: number, default: 3, unit: m, low: 0, high: 1000, help: How far away a target may be}
    speed: {type: number, default: 6, unit: m/s, low: 0, high: 1000, help: How fast the attacker slides}
    gap: {label: Stop Distance, type: number, default: 1, unit: m, low: 0, high: 1000, help: How far from the target it stops}
    curve: {label: Speed Curve, type: curve, help: Multiplies the speed over the span}

turn_magnet:
  kind: span
  colour: "#12a594"
  help: Turns the attacker toward the nearest target in range
  params:
    range: {type: number, default: 3, unit: m, low: 0, high: 1000, help: How far away a target may be}
    turn_rate: {type: number, default: 360, unit: °/s, low: 0, high: 100000, help: How fast the attacker turns}
    curve: {label: Speed Curve, type: curve, help: Multiplies the turn rate over the span}

invincible:
  kind: span
  colour: "#5eb1ef"
  help: Hits pass through the character

super_armour:
  kind: span
  colour: "#3e63dd"
  help: Hits do damage, but only make the character flinch

parry:
  kind: span
  colour: "#00a2c7"
  help: Stops a hit and staggers its attacker
  params:
    box: {label: Attack Shape, type: text, help: "The attack shape that must be in the way, or the name of a box in the game"}
    arc: {type: number, default: 180, unit: °, low: 0, high: 360, help: How wide it guards}

block:
  kind: span
  colour: "#8da4ef"
  help: Stops hits from the front, at a cost. A blow that cannot be paid for breaks the guard
  params:
    share: {label: Damage Let Through, type: number, low: 0, high: 1, help: The share of the damage that gets through}
    resource: {type: resource, help: What each blow costs}
    cost: {label: Cost per Blow, type: number, low: 0, high: 1e12, help: How much of it each blow costs}
    arc: {type: number, default: 180, unit: °, low: 0, high: 360, help: How wide it guards}

damage_taken:
  kind: span
  colour: "#d6409f"
  help: Changes the damage that the character takes, for counter hits and punished rolls
  params:
    multiplier: {type: number, default: 1.5, unit: ×, low: 0, high: 1000, help: Multiplies the damage}

weapon_visible:
  colour: "#9b9ba3"
  help: Shows or hides a weapon
  params:
    weapon: {type: text, help: Which weapon}
    visible: {type: boolean, default: true, help: Whether it is shown from now on}

weapon_animation:
  colour: "#ad7f58"
  help: Plays one of the weapon's own animations
  params:
    name: {type: text, help: Which animation}

trail:
  kind: span
  colour: "#be93e4"
  help: Draws a trail behind the weapon
  params:
    name: {type: text, help: Which trail}

effect:
  colour: "#ab4aba"
  help: Starts a visual effect
  params:
    name: {type: text, help: Which effect}
    socket: {label: Bone, type: bone, help: The bone that carries it}
    remove_on_interrupt: {label: Stop If Interrupted, type: boolean, help: Whether it goes when the clip is interrupted}

sound:
  colour: "#46a758"
  help: Plays a sound
  params:
    name: {type: text, help: "The game's name for it. Without a file, it plays the file of this name in the sounds folder"}
    file: {type: file, help: "The sound file that it plays. Only the file's name is exported"}

animation_speed:
  colour: "#7c66dc"
  help: Changes the speed of this clip, and with it the timing of its marks and events
  params: &speed
    speed: {type: number, default: 1, unit: ×, low: 0, high: 100, help: The speed to reach}
    ramp: {label: Blend Time, type: number, unit: s, low: 0, high: 60, help: The time that it takes to get there}

game_speed:
  colour: "#5b5bd6"
  help: Changes the speed of the whole game until this clip stops
  params: *speed

camera_shake:
  colour: "#e38ec3"
  help: Shakes the camera. Shakes add up
  params: &camera
    clip: {label: Camera Clip, type: text, help: "A hand-keyed camera clip, which cuts the one before it"}
    ped_x: {label: Move Right, type: number, unit: m, low: -100, high: 100, help: Movement to the right}
    ped_y: {label: Move Up, type: number, unit: m, low: -100, high: 100, help: Movement upward}
    dolly: {label: Move Forward, type: number, unit: m, low: -100, high: 100, help: Movement forward}
    pitch: {label: Tilt Up, type: number, unit: °, low: -180, high: 180, help: Turn upward}
    yaw: {label: Pan Right, type: number, unit: °, low: -180, high: 180, help: Turn to the right}
    roll: {type: number, unit: °, low: -180, high: 180, help: Turn clockwise}
    intensity: {label: Strength, type: number, default: 1, unit: ×, low: 0, high: 100, help: Multiplies every channel}
    frequency: {type: number, default: 20, unit: Hz, low: 0, high: 1000, help: Swings a second; 0 pushes one way}
    noise: {label: Randomness, type: number, low: 0, high: 1, help: The share of the motion that is random}
    decay: {label: Fade to Half In, type: number, default: 0.08, unit: s, low: 0.001, high: 60, help: The time in which it falls to half}

camera_closeup:
  colour: "#cf91d8"
  help: Pushes the camera in, and lets it drift back
  params:
    <<: *camera
    frequency: {type: number, unit: Hz, low: 0, high: 1000, help: Swings a second; 0 pushes one way}
    decay: {label: Fade to Half In, type: number, default: 0.4, unit: s, low: 0.001, high: 60, help: The time in which it falls to half}

feel_weight:
  kind: span
  colour: "#d4b3a5"
  help: Fades procedural feel, so that it does not fight a hand-keyed clip
  params:
    layers: {label: Feel Layers, type: list, help: The feel layers that fade; none means all}
    weight: {label: Fade to Strength, type: number, low: 0, high: 1, help: The weight that they fade to}
    fade: {label: Fade Time, type: number, default: 0.15, unit: s, low: 0, high: 10, help: "How long they take to fade, and to come back"}
