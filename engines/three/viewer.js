// The page that shows an export: its clips, its feel layers, its events and its windows.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { loadExport } from "./gunfeel.js";

const LOG_LINES = 9;

const byId = (id) => document.getElementById(id);

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export async function show(url) {
  const player = await loadExport(url);
  const draw = makeView(player);
  const { clips, moveset } = player.manifest;
  const isLayer = (clip) => clip.additive || clip.name.startsWith("feel_");
  const plain = clips.filter((clip) => !isLayer(clip));
  for (const clip of plain) {
    add(byId("clips"), "button", { textContent: clip.name, onclick: () => player.play(clip.name) });
  }
  for (const clip of clips.filter(isLayer)) addLayer(player, clip);
  const commands = Object.keys(moveset.commands ?? {}).map((command) => {
    const row = add(byId("windows"), "div", { className: "row" });
    add(row, "span", { textContent: command });
    return [command, add(row, "output")];
  });
  logEvents(player);
  const first = plain.find(({ name }) => name.toLowerCase() === "idle") ?? plain[0];
  if (first) player.play(first.name);

  let last, shown;
  const frame = (now) => {
    player.update(Math.min((now - (last ?? now)) / 1000, 0.25) * byId("speed").valueAsNumber);
    last = now;
    const current = player.current;
    if (current) {
      const clip = clips.find(({ name }) => name === current.clip);
      if (clip !== shown) showTimeline((shown = clip));
      byId("time").textContent = `${clip.name}  ${current.time.toFixed(2)} / ${clip.duration.toFixed(2)} s`;
      byId("playhead").style.left = `${(100 * current.time) / (clip.duration || 1)}%`;
    }
    for (const [command, output] of commands) {
      const { kind, clip } = player.window(command);
      output.textContent = kind.replaceAll("_", " ") + (clip ? ` → ${clip}` : "");
    }
    draw();
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  byId("status").hidden = true;
  return player;
}

function addLayer(player, { name, loop, reference, duration, additive }) {
  const row = add(byId("layers"), "div", { className: "row" });
  const button = add(row, "button", { textContent: name, title: loop ? "Switch on or off" : "Play once" });
  const rest = additive ? (reference ?? 0) / (duration || 1) : Number(name.includes("_in"));
  const slider = add(row, "input", { type: "range", min: 0, max: 1, step: 0.01, value: rest, ariaLabel: name });
  const press = (isOn) => (button.ariaPressed = String(isOn));
  slider.oninput = () => (press(true), player.hold(name, slider.valueAsNumber));
  button.onclick = () => {
    const isOn = button.ariaPressed !== "true";
    slider.value = rest;
    press(isOn);
    player.layer(name, Number(isOn));
  };
  player.addEventListener("finished", ({ clip }) => clip === name && (press(false), player.setWeight(name, 0)));
}

function logEvents(player) {
  for (const [type, word] of Object.entries({ fired: "", spanopened: " opens", spanclosed: " closes" })) {
    player.addEventListener(type, ({ name, params, clip, interrupted }) => {
      const textContent = `${clip}: ${name}${interrupted ? " is cut short" : word} ${JSON.stringify(params)}`;
      byId("log").prepend(add(byId("log"), "li", { textContent, title: textContent }));
      byId("log").children[LOG_LINES]?.remove();
    });
  }
}

function showTimeline({ events, marks, duration }) {
  byId("lanes").replaceChildren();
  for (const { type, mark, time, end } of [...events, ...marks]) {
    const share = Math.min(time / (duration || 1), 1);
    const lane = add(byId("lanes"), "div", { className: mark ? "lane mark" : "lane" });
    const width = (100 * ((end ?? time) - time)) / (duration || 1);
    add(lane, "i").style.cssText = `left: min(${100 * share}%, 100% - 3px); width: ${width}%`;
    const side = share > 0.7 ? `right: ${100 - 100 * share}%` : `left: ${100 * share}%`;
    add(lane, "span", { textContent: type ?? mark }).style.cssText = side;
  }
}

function makeView(player) {
  const canvas = byId("view");
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.setPixelRatio(devicePixelRatio);
  const scene = new THREE.Scene().add(player.scene);
  scene.background = new THREE.Color(0x8793a3);
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 64 }).texture;

  const bounds = new THREE.Box3().setFromObject(player.scene, true);
  const size = bounds.isEmpty() ? 1 : bounds.getSize(new THREE.Vector3()).length();
  const outside = new THREE.PerspectiveCamera(35, 1, size / 100, size * 100);
  const controls = new OrbitControls(outside, canvas);
  const sights = player.manifest.rig.sights ?? [];
  bounds.getCenter(controls.target);
  outside.position.set(...(sights.length ? [1.4, 0.4, -0.3] : [0.8, 0.4, 1.8])).multiplyScalar(size).add(controls.target);
  controls.update();

  const cameras = [outside];
  add(byId("camera"), "option", { textContent: "outside" });
  for (const sight of sights) {
    // A camera bone looks along its +Y with +Z up.
    cameras.push(new THREE.PerspectiveCamera(60, 1, 0.01, 1000).rotateX(Math.PI / 2));
    player.node(sight.camera).add(cameras.at(-1));
    add(byId("camera"), "option", { textContent: `${sight.name} sight` });
  }
  // The camera goes with a character that travels, over a grid that shows how far.
  const followed = new THREE.Vector3();
  const grid = new THREE.GridHelper(8, 8, 0x66707e, 0x66707e);
  if (player.manifest.clips.some((clip) => clip.root_motion)) scene.add(grid);
  return () => {
    const step = player.scene.position.clone().sub(followed);
    for (const point of [followed, controls.target, outside.position]) point.add(step);
    grid.position.set(Math.round(followed.x), 0, Math.round(followed.z));
    const camera = cameras[byId("camera").selectedIndex];
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!renderer.getSize(new THREE.Vector2()).equals({ x: width, y: height })) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    renderer.render(scene, camera);
  };
}
