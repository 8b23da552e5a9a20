# The default rig spec. To change it, start your own file with `extends: default` and name only what
# differs. A bone's name may hold * as a wildcard.
bones:
  Root: {required: true}
  HP_Root: {required: true, under: Root}
  HP_Camera_Iron: {required: true}
  HP_Camera_Optical: {required: true}
  HP_Camera_*: {under: Root, outside: HP_Root}
  HP_Sight: {required: true, under: HP_Root}
  HP_Sight_*: {under: HP_Root}
  Function_*: {under: HP_Root}

limits:
  sight_offset: 1 mm
  shortest: 5 cm
  longest: 3 m
  weights: 4

# Changes a rule's severity to error, warning or off. For example: {no-muzzle: error}
rules: {}
