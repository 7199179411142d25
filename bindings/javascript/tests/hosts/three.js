import * as THREE from "three";
import {ClipBatch, ClipMesh, ClipTexture, createEngine} from "vsprite/three";

export async function start({width, height, background}, options) {
  const renderer = new THREE.WebGLRenderer({preserveDrawingBuffer: true});
  renderer.setSize(width, height);
  document.body.append(renderer.domElement);
  const scene = Object.assign(new THREE.Scene(), {background: new THREE.Color(background)});
  const camera = new THREE.OrthographicCamera(0, width, 0, -height);
  camera.position.z = 10;
  const batch = new ClipBatch();
  scene.add(batch);
  const engine = await createEngine(renderer, {...options, autoUpdate: false});
  const draw = () => renderer.render(scene, camera);
  const place = (object, x, y, scaleX, scaleY) => {
    object.position.set(x, -y, 0);
    object.scale.set(scaleX, scaleY, 1);
    return object;
  };
  return {
    engine,
    gl: renderer.getContext(),
    add(clip, x, y, scaleX = 1, scaleY = scaleX) {
      batch.add(place(new ClipMesh(clip), x, y, scaleX, scaleY));
      return batch.children.at(-1);
    },
    // These two have stock materials as they come, but for `transparent`.
    addAlone(clip, x, y, scale = 1) {
      scene.add(place(new ClipMesh(clip, new THREE.MeshBasicMaterial({transparent: true})), x, y, scale, scale));
      return scene.children.at(-1);
    },
    addTextured(clip, x, y, scale = 1) {
      const {width, height, pivotX, pivotY} = clip.info;
      const map = new ClipTexture(clip);
      const sprite = place(new THREE.Sprite(new THREE.SpriteMaterial({map})), x, y, scale * width, scale * height);
      sprite.center.set(pivotX / width, 1 - pivotY / height);
      scene.add(sprite);
      return {player: map.player, dispose: () => (map.dispose(), sprite.removeFromParent())};
    },
    addLit(clip, x, y) {
      const mesh = place(new ClipMesh(clip, new THREE.MeshLambertMaterial({transparent: true})), x, y, 1, 1);
      const light = new THREE.DirectionalLight(0xffffff, Math.PI);
      mesh.material.normalMap = mesh.maskMap;
      scene.add(mesh, light);
      return {mesh, light};
    },
    remove: (mesh) => mesh.dispose(),
    step: (seconds) => (engine.update(seconds), draw()),
    draw,
    setTimeScale: (scale) => (engine.timeScale = scale),
    setPaused: (paused) => (engine.timeScale = Number(!paused)),
    hits: (x, y) =>
      new THREE.Raycaster(new THREE.Vector3(x, -y, 5), new THREE.Vector3(0, 0, -1)).intersectObject(scene).length > 0,
    dropRed: (mesh) => mesh.material.color.set(0x00ffff),
    drawMasks(mesh, read) {
      const {material} = mesh;
      scene.add(mesh);
      mesh.material = new THREE.MeshBasicMaterial({map: mesh.maskMap});
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      const pixels = read();
      renderer.outputColorSpace = THREE.SRGBColorSpace;
      batch.add(Object.assign(mesh, {material}));
      return pixels;
    },
    maskAt: (mesh, mask, x, y) => mesh.maskAt(mask, new THREE.Vector3(x, -y, 0)),
    end: () => (engine.dispose(), renderer.dispose()),
  };
}
