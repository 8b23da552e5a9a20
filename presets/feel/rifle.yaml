# An automatic rifle. The other presets extend it, and it leaves most values at their defaults.
fire: {mode: auto, rpm: 650}
sway: {ads: 0.25, crouch: 0.85, prone: 0.6}
breathing: {crouch: 0.7, prone: 0.35}
bob: {ads: 0.15, crouch: 0.7}
landing: {ads: 0.35}
kickback: {hip: 1.5}
recoil: {crouch: 0.8, prone: 0.6}
jitter: {hip: 2, crouch: 0.85, prone: 0.6}
bullet: {damage: 30, speed: 880}
