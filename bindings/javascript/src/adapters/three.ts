// vsprite/three: clips as meshes and textures of three.js, for its stock materials.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  ExternalTexture,
  type Intersection,
  LOD,
  type Material,
  Matrix3,
  Mesh,
  MeshBasicMaterial,
  type Raycaster,
  RGFormat,
  SRGBColorSpace,
  type Texture,
  Vector3,
  type WebGLRenderer,
} from "three";
import {type Clip, Engine, type EngineOptions, type Player, type PlayerOptions, VspriteError} from "../index.js";
import {type Actor, type Look, Stage, stageOf} from "./stage.js";

/** Any stock material that has a map. */
export type MapMaterial = Material & {map: Texture | null; color?: Color};

/** A quad's corners are its top left, top right, bottom left and bottom right. */
const TRIANGLES = [0, 2, 1, 2, 3, 1];
const ATTRIBUTES = {position: 3, normal: 3, uv: 2};
type Attributes = Record<keyof typeof ATTRIBUTES | "color", BufferAttribute>;

const stages = new WeakMap<Engine, Stage<WebGLTexture>>();
const point = new Vector3();

/** An engine whose pictures go to this renderer. With `autoUpdate: false`, it is updated as an AnimationMixer is. */
export async function createEngine(renderer: WebGLRenderer, options: EngineOptions = {}): Promise<Engine> {
  const gl = renderer?.getContext?.();
  if (!(gl instanceof WebGL2RenderingContext) || "backend" in renderer) {
    throw new VspriteError("unsupported", "vsprite/three needs a WebGLRenderer");
  }
  const engine = await Engine.create(options);
  // Stock materials light straight colour, in linear light.
  const form = {straightAlpha: true, linearLight: true};
  stages.set(engine, new Stage(engine, gl, {wrap: ({texture}) => texture, drop: () => {}, isBottomUp: true}, form));
  return engine;
}

/** Unlit, and so in the artist's colours. */
function plainMaterial(): MeshBasicMaterial {
  const looks = {transparent: true, depthWrite: false, toneMapped: false, side: DoubleSide, forceSinglePass: true};
  return new MeshBasicMaterial(looks);
}

/** Of a page, which it only borrows. */
class PageTexture extends ExternalTexture {
  override colorSpace = SRGBColorSpace;
}

/** With this format, a stock material works out a normal's third part from the other two. */
function followMasks(actor: Actor<WebGLTexture>): ExternalTexture {
  const texture = Object.assign(new ExternalTexture(), {format: RGFormat});
  actor.followMasks((sheet) => (texture.sourceTexture = sheet));
  return texture;
}

function quads(count: number, sizes: Record<string, number> = ATTRIBUTES): BufferGeometry {
  const corners = Array.from({length: count}, (_, quad) => TRIANGLES.map((corner) => 4 * quad + corner));
  const geometry = new BufferGeometry().setIndex(corners.flat());
  for (const [name, size] of Object.entries(sizes)) {
    const attribute = new BufferAttribute(new Float32Array(4 * count * size), size);
    geometry.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
  }
  return geometry;
}

function touch(geometry: BufferGeometry, ...names: string[]): void {
  names.forEach((name) => (geometry.getAttribute(name).needsUpdate = true));
}

/** A clip's whole canvas, as the map of any geometry or Sprite. Each new picture is a copy on the GPU. */
export class ClipTexture extends PageTexture {
  /** It is disposed of with the texture. */
  readonly player: Player;
  readonly #actor: Actor<WebGLTexture>;
  #masks: ExternalTexture | undefined;

  constructor(clip: Clip, options: PlayerOptions = {}) {
    super();
    const stage = stageOf(stages, clip, "three");
    this.#actor = stage.cast(clip, options, ({part}, player) => {
      this.sourceTexture = part && stage.renderer.texture(player);
    });
    this.player = this.#actor.player;
  }

  /** The clip's masks as red and green, or its normal map. From the first use on, each new picture is one more copy. */
  get maskMap(): ExternalTexture {
    return (this.#masks ??= followMasks(this.#actor));
  }

  /** The copy's first row is its top. `offset` and `repeat` stay the game's. */
  override updateMatrix(): void {
    super.updateMatrix();
    const {elements} = this.matrix;
    [1, 4, 7].forEach((at) => (elements[at] = (at === 7 ? 1 : 0) - (elements[at] ?? 0)));
  }

  override dispose(): void {
    this.#actor.dispose();
    super.dispose();
  }
}

/** A quad that faces +z, with the clip's pivot at its origin and a unit for each pixel. It shows cached frames where
 *  they lie, with no copy. Rays hit it by the picture's alpha. */
export class ClipMesh extends Mesh<BufferGeometry, MapMaterial> {
  /** It is disposed of with the mesh. */
  readonly player: Player;
  /** For a material that replaces the first, as its map. */
  readonly map: ExternalTexture = new PageTexture();
  readonly #actor: Actor<WebGLTexture>;
  #pivot = {x: 0, y: 0};
  #masks: ExternalTexture | undefined;
  /** From its uv, which are a page's, to those of the whole canvas. */
  readonly #toCanvas = new Matrix3();

  /** The material gets its map, and so must be its own. */
  constructor(clip: Clip, material: MapMaterial = plainMaterial(), options: PlayerOptions = {}) {
    const stage = stageOf(stages, clip, "three");
    if (material.map !== null) {
      throw new VspriteError("argument", "each ClipMesh needs a material of its own, with no map yet");
    }
    super(quads(1), material);
    material.map = this.map;
    material.needsUpdate = true;
    this.geometry.getAttribute("normal").array.set([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
    this.#actor = stage.cast(clip, options, (look) => this.#show(look));
    this.player = this.#actor.player;
  }

  /** The clip's masks as red and green, or its normal map. A shader of your own reads it at `matrix` times uv. From the
   *  first use on, each new picture is a copy on the GPU. */
  get maskMap(): ExternalTexture {
    return (this.#masks ??= Object.assign(followMasks(this.#actor), {matrix: this.#toCanvas, matrixAutoUpdate: false}));
  }

  /** A mask's value, 0 to 255, at a point of the world such as an intersection's. */
  maskAt(mask: string, where: Vector3): number {
    return this.#actor.maskAt(mask, ...this.#fromCorner(where));
  }

  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    const hits: Intersection[] = [];
    super.raycast(raycaster, hits);
    // A ray through the diagonal meets both triangles.
    const [hit] = hits;
    if (hit && this.#actor.covers(...this.#fromCorner(hit.point))) {
      intersects.push(hit);
    }
  }

  /** Frees its player and its geometry, and takes it from its parent. */
  override dispose(): void {
    this.#actor.dispose();
    this.geometry.dispose();
    this.removeFromParent();
    super.dispose();
  }

  #fromCorner(where: Vector3): [number, number] {
    const {x, y} = this.worldToLocal(point.copy(where));
    return [this.#pivot.x + x, this.#pivot.y - y];
  }

  #place(x: number, y: number, width: number, height: number): void {
    const [left, top] = [x - this.#pivot.x, this.#pivot.y - y];
    const [right, bottom] = [left + width, top - height];
    this.geometry.getAttribute("position").array.set([left, top, 0, right, top, 0, left, bottom, 0, right, bottom, 0]);
  }

  #show({size, isResized, part, box}: Look<WebGLTexture>): void {
    const {geometry} = this;
    const {u0 = 0, v0 = 0, u1 = 0, v1 = 0} = part?.frame ?? {};
    if (isResized) {
      const {displayWidth, displayHeight} = size;
      this.#pivot = {x: (size.pivotX * displayWidth) / size.width, y: (size.pivotY * displayHeight) / size.height};
      // Its bounds are the whole canvas's, and so hold for every frame.
      this.#place(0, 0, displayWidth, displayHeight);
      geometry.computeBoundingBox();
      geometry.computeBoundingSphere();
    }
    this.map.sourceTexture = part?.sheet ?? null;
    this.#place(box.x, box.y, box.width, box.height);
    geometry.getAttribute("uv").array.set([u0, v0, u1, v0, u0, v1, u1, v1]);
    const across = box.width / size.displayWidth / (u1 - u0 || 1);
    const up = -box.height / size.displayHeight / (v1 - v0 || 1);
    const [left, top] = [box.x / size.displayWidth, 1 - box.y / size.displayHeight];
    this.#toCanvas.set(across, 0, left - across * u0, 0, up, top - up * v0, 0, 0, 1);
    // In a batch, it has nothing of its own to send to the GPU.
    if (!(this.parent instanceof ClipBatch)) {
      touch(geometry, "position", "uv");
    }
  }
}

/** A group that draws its ClipMesh children itself, far ones first, with one call for each run on the same page. Of
 *  their materials only `color` and `opacity` count. */
// It is an LOD because three.js updates one with the camera, just before it gathers the children.
export class ClipBatch extends LOD {
  /** What is drawn, for `renderOrder`, `layers` and shadows. */
  readonly mesh = new Mesh<BufferGeometry, MapMaterial[]>(new BufferGeometry(), []);
  readonly #makeMaterial: () => MapMaterial;
  #capacity = 0;

  /** It makes a material for each page that it draws at once. */
  constructor(makeMaterial: () => MapMaterial = plainMaterial) {
    super();
    this.#makeMaterial = makeMaterial;
    this.mesh.frustumCulled = false;
    this.mesh.raycast = () => {};
    this.add(this.mesh);
    this.addEventListener("childremoved", ({child}) => {
      if (child instanceof ClipMesh) {
        child.material.visible = true;
        touch(child.geometry, "position", "uv");
      }
    });
  }

  override update(camera: Camera): void {
    const members = this.children.filter((child) => child instanceof ClipMesh);
    members.forEach(({material}) => (material.visible = false));
    const depthOf = (mesh: ClipMesh) =>
      point.setFromMatrixPosition(mesh.matrixWorld).applyMatrix4(camera.matrixWorldInverse).z;
    const shown = members
      .filter(({visible, layers, map}) => visible && layers.test(camera.layers) && map.sourceTexture)
      .map((member) => ({member, depth: depthOf(member)}))
      .sort((a, b) => a.member.renderOrder - b.member.renderOrder || a.depth - b.depth);
    this.#reserve(shown.length);
    const {geometry} = this.mesh;
    const pages: unknown[] = [];
    geometry.clearGroups();
    shown.forEach(({member}, quad) => {
      const page = member.map.sourceTexture;
      const slot = pages.includes(page) ? pages.indexOf(page) : pages.push(page) - 1;
      const run = geometry.groups.at(-1);
      if (run?.materialIndex === slot) {
        run.count += TRIANGLES.length;
      } else {
        geometry.addGroup(quad * TRIANGLES.length, TRIANGLES.length, slot);
        this.#mapOf(slot).sourceTexture = page;
      }
      this.#write(member, quad);
    });
    touch(geometry, ...Object.keys(geometry.attributes));
  }

  /** Frees what it made, and none of its children. */
  override dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.forEach((material) => material.dispose());
    super.dispose();
  }

  #reserve(count: number): void {
    if (count > this.#capacity) {
      this.#capacity = 2 * count;
      this.mesh.geometry.dispose();
      this.mesh.geometry = quads(this.#capacity, {...ATTRIBUTES, color: 4});
    }
  }

  #mapOf(slot: number): ExternalTexture {
    const {material} = this.mesh;
    material[slot] ??= Object.assign(this.#makeMaterial(), {map: new PageTexture(), vertexColors: true});
    return material[slot].map as ExternalTexture;
  }

  #write({geometry, material, matrix}: ClipMesh, quad: number): void {
    const {position, normal, uv, color} = this.mesh.geometry.attributes as Attributes;
    const from = geometry.attributes as Attributes;
    const {r = 1, g = 1, b = 1} = material.color ?? {};
    // three.js winds a mirrored mesh the other way round, which it cannot do for one quad of many.
    const swap = matrix.determinant() < 0 ? 1 : 0;
    const {x, y, z} = point.set(0, 0, 1).transformDirection(matrix);
    for (let corner = 0, at = 4 * quad; corner < 4; corner++, at++) {
      point.fromBufferAttribute(from.position, corner ^ swap).applyMatrix4(matrix);
      position.setXYZ(at, point.x, point.y, point.z);
      normal.setXYZ(at, x, y, z);
      uv.copyAt(at, from.uv, corner ^ swap);
      color.setXYZW(at, r, g, b, material.opacity);
    }
  }
}
