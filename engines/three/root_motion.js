// A clip's root motion, taken out of its pose so that it can move the character instead.

import { AnimationClip, Matrix4, PropertyBinding, Quaternion, Vector3 } from "three";

const ONE = new Vector3(1, 1, 1);
const UP = new Vector3(0, 1, 0);

export class RootMotion {
  /** The clip without the root bone's tracks. */
  pose;
  #entry;
  #shifts;
  #turns;
  #rest;
  #unrest;

  /** `entry` is the manifest's for `clip`, and `root` is the root bone in its base pose. */
  constructor(entry, clip, root) {
    const isRoots = (track) => PropertyBinding.parseTrackName(track.name).nodeName === root.name;
    const curve = (property) =>
      clip.tracks.find((track) => isRoots(track) && track.name.endsWith(property))?.createInterpolant();
    this.pose = new AnimationClip(clip.name, clip.duration, clip.tracks.filter((track) => !isRoots(track)));
    this.#entry = entry;
    this.#shifts = curve(".position");
    this.#turns = curve(".quaternion");
    this.#rest = { position: root.position.toArray(), quaternion: root.quaternion.toArray() };
    this.#unrest = matrixOf(this.#rest.position, this.#rest.quaternion).invert();
  }

  /** How far the model comes, in its own space, between two times that count through every pass of a loop. */
  step(from, to) {
    const { duration, loop } = this.#entry;
    let passes = loop ? Math.floor(from / duration) : 0;
    const step = this.#travel(from - passes * duration).invert();
    for (; loop && to > (passes + 1) * duration; passes++) step.multiply(this.#travel(duration));
    return step.multiply(this.#travel(to - passes * duration));
  }

  #travel(time) {
    const { position, quaternion } = this.#rest;
    return matrixOf(this.#shifts?.evaluate(time) ?? position, this.#turns?.evaluate(time) ?? quaternion).multiply(this.#unrest);
  }
}

/** Moves `body`, which is the model or something that holds it, so that the model takes a step. */
export function carry(body, model, step) {
  model.updateWorldMatrix(true, false);
  const frame = model.matrixWorld.clone();
  if (body.parent) frame.premultiply(body.parent.matrixWorld.clone().invert());
  body.position.applyMatrix4(frame.clone().invert()).applyMatrix4(step).applyMatrix4(frame);
  body.rotateOnWorldAxis(UP.clone().transformDirection(frame), Math.atan2(step.elements[8], step.elements[10]));
}

function matrixOf(position, quaternion) {
  return new Matrix4().compose(new Vector3().fromArray(position), new Quaternion().fromArray(quaternion).normalize(), ONE);
}
