// GLSL for batches of parts, their outlines and the sky.
import { GLOW_LAYER, GRID_LAYER, SPAWN_LAYER } from "./finishes";
import { MOST_LAMPS } from "./lamps";
import { HEAD_RIM, Trim } from "./shapes";

export const INSTANCE = /* glsl */ `
attribute vec4 facing, centreAndLayer, rotation, sizeAndGloss, paint;

vec3 turned(vec3 v) {
  return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// The vertex, in studs from the centre along the part's own axes.
vec3 stretched() {
  vec3 size = sizeAndGloss.xyz;
  if (facing.w != ${Trim.Rims}.0) return position * size;
  float rim = ${HEAD_RIM} * min(size.x, min(size.y, size.z));
  return (position - normal * ${HEAD_RIM}) / ${1 - 2 * HEAD_RIM} * (size - 2.0 * rim) + normal * rim;
}

vec4 projected(vec3 world) {
  return projectionMatrix * viewMatrix * vec4(world, 1.0);
}`;

const SKY = /* glsl */ `
uniform vec3 toSun, sunColor, zenith, horizon;
uniform highp sampler2DArray patterns;

vec3 skyAt(float height) {
  float low = 1.0 - max(height, 0.0);
  return mix(zenith, horizon, low * low * low * low);
}`;

export const CASTER_VERTEX = /* glsl */ `${INSTANCE}
void main() {
  gl_Position = projected(centreAndLayer.xyz + turned(stretched()));
}`;

const SURFACE_VARYINGS = /* glsl */ `
varying vec3 vWorld, vNormal, vShadow;
varying vec4 vOnFace; // Studs from the face's low edges, then from its high ones.
// These two are equal at all of a triangle's vertices, since renderer.ts lets the browser take them from any.
flat varying vec4 vPaint;
flat varying vec3 vFinish; // Layer, gloss, and trim.`;

/** A truss is a hollow box with holes in its faces, so that a long one costs no more than a short one. */
const LATTICE = /* glsl */ `
void cutLattice() {
  vec2 face = vOnFace.xy + vOnFace.zw, cell = face / max(round(face / 2.0), 1.0);
  vec2 cells = vOnFace.xy / cell, within = fract(cells), toBeam = min(within, 1.0 - within) * cell;
  vec2 toRim = min(vOnFace.xy, vOnFace.zw) - 0.14, pixel = fwidth(vOnFace.xy);
  bool leansBack = vFinish.z == ${Trim.Zigzag}.0 && mod(floor(cells.x) + floor(cells.y), 2.0) == 1.0;
  float toBrace = abs(within.x - (leansBack ? 1.0 - within.y : within.y)) * 0.8 * min(cell.x, cell.y);
  float away = min(min(toBeam.x, toBeam.y), min(toRim.x, toRim.y));
  if (vFinish.z != ${Trim.Rungs}.0) away = min(away, toBrace);
  if (away > max(0.14, 0.4 * min(pixel.x, pixel.y))) discard;
}`;

export const SURFACE_VERTEX = /* glsl */ `${INSTANCE}${SURFACE_VARYINGS}
uniform mat4 toShadowMap;
uniform float shadowTexel;
#ifdef DECAL
uniform mat3 faceAxes; // To the picture's right, toward its bottom, and out of it.
uniform vec4 tiling; // A tile's size and the offset, or 0 to stretch.
varying vec2 vInPicture;
#endif

void main() {
  vec3 size = sizeAndGloss.xyz;
  vec3 local = stretched();
  vec3 outward = normalize(facing.xyz / size);
  vec3 across = abs(outward.y) > 0.9999 ? vec3(1, 0, 0) : normalize(cross(vec3(0, 1, 0), outward));
  vec3 up = cross(outward, across);
  vec2 halfFace = 0.5 * vec2(dot(abs(across), size), dot(abs(up), size));
  vec2 fromMiddle = vec2(dot(local, across), dot(local, up));
  vOnFace = vec4(halfFace + fromMiddle, halfFace - fromMiddle);
  vWorld = centreAndLayer.xyz + turned(local);
  vNormal = turned(facing.w == ${Trim.Rims}.0 ? normal : normalize(normal / size));
  vShadow = (toShadowMap * vec4(vWorld + vNormal * shadowTexel * 2.0, 1.0)).xyz;
  vPaint = paint;
  vFinish = vec3(centreAndLayer.w, sizeAndGloss.w, facing.w);
  gl_Position = projected(vWorld);
#ifdef DECAL
  vInPicture = (position * faceAxes).xy + 0.5;
  if (tiling.x > 0.0) vInPicture = (vInPicture * abs(size * faceAxes).xy + tiling.zw) / tiling.xy;
  if (dot(facing.xyz, faceAxes[2]) < 0.7) gl_Position = vec4(2, 2, 2, 1);
#endif
}`;

export const LATTICE_CASTER_FRAGMENT = /* glsl */ `${SURFACE_VARYINGS}${LATTICE}
void main() {
  cutLattice();
  gl_FragColor = vec4(0);
}`;

export const SURFACE_FRAGMENT = /* glsl */ `${SKY}${SURFACE_VARYINGS}
#ifdef LATTICE
${LATTICE}
#endif
uniform vec3 skyLight, groundLight, lampColors[${MOST_LAMPS}], lampSpreads[${MOST_LAMPS}];
uniform mat3 lampAxes[${MOST_LAMPS}];
uniform vec4 lampPlaces[${MOST_LAMPS}];
uniform int lampCount;
#ifdef DECAL
uniform sampler2D picture;
varying vec2 vInPicture;
#endif
#ifdef SHADOW_TAPS
uniform highp sampler2DShadow shadowMap;
#endif

float sunlit() {
#ifdef SHADOW_TAPS
  vec3 at = vShadow - vec3(0, 0, 0.00005);
#if SHADOW_TAPS == 1
  float lit = texture(shadowMap, at);
#else
  vec3 d = vec3(0.6, -0.6, 0.0) / float(textureSize(shadowMap, 0).x);
  float lit = 0.25 * (texture(shadowMap, at + d.xxz) + texture(shadowMap, at + d.xyz) +
                      texture(shadowMap, at + d.yxz) + texture(shadowMap, at + d.yyz));
#endif
  vec3 fromCentre = abs(vShadow - 0.5);
  return mix(lit, 1.0, smoothstep(0.42, 0.5, max(fromCentre.x, max(fromCentre.y, fromCentre.z))));
#else
  return 1.0;
#endif
}

// Makes toLamp lead to the nearest point of the lamp's rectangle, and returns how much of its light comes this way.
float withinCone(int i, inout vec3 toLamp) {
#ifdef CONES
  vec3 spread = lampSpreads[i];
  toLamp -= lampAxes[i] * vec3(clamp((toLamp * lampAxes[i]).xy, -spread.xy, spread.xy), 0.0);
  float softness = min(0.35 * (1.0 - spread.z), 0.5) + 0.002;
  return smoothstep(spread.z - 0.002, spread.z + softness, -dot(toLamp, lampAxes[i][2]) / max(length(toLamp), 0.001));
#else
  return 1.0;
#endif
}

vec3 lamplight(vec3 normal) {
  vec3 sum = vec3(0);
  for (int i = 0; i < lampCount; i++) {
    vec3 toLamp = lampPlaces[i].xyz - vWorld;
    float cone = withinCone(i, toLamp), away = max(length(toLamp), 0.001);
    float left = max(1.0 - away / max(lampPlaces[i].w, 0.001), 0.0);
    sum += lampColors[i] * cone * left * (0.35 + 0.65 * left) * max(0.3 + 0.7 * dot(normal, toLamp) / away, 0.0);
  }
  return sum / (1.0 + 0.35 * sum);
}

// Lines every so many studs, a pixel wide, that fade before they crowd.
float gridLines(float studs, vec2 pixel) {
  vec2 away = abs(fract(vOnFace.xy / studs + 0.5) - 0.5) * studs;
  vec2 line = max(1.0 - away / (pixel * 1.1), 0.0) * max(1.0 - pixel * 4.0 / studs, 0.0);
  return max(line.x, line.y);
}

// A ring about a dot, on top of a spawn.
float target(float pixel) {
  vec2 halfFace = 0.5 * (vOnFace.xy + vOnFace.zw);
  float radius = min(halfFace.x, halfFace.y), away = length(vOnFace.xy - halfFace);
  float outside = min(abs(away - 0.72 * radius) - 0.06 * radius, away - 0.3 * radius);
  return 1.08 + 0.26 * step(0.5, vNormal.y) * smoothstep(-pixel, pixel, -outside);
}

float shade() {
  vec2 pixel = max(fwidth(vOnFace.xy), 1e-6);
  if (vFinish.x == ${GRID_LAYER}.0)
    return 1.0 - 0.05 * gridLines(1.0, pixel) - 0.08 * gridLines(4.0, pixel) - 0.06 * gridLines(32.0, pixel);
  float pattern = vFinish.x == ${SPAWN_LAYER}.0 ? target(pixel.x) : 2.0 * texture(patterns, vec3(vOnFace.xy / 8.0, vFinish.x)).r;
  vec2 rim = max(1.0 - min(vOnFace.xy, vOnFace.zw) / (0.05 + pixel), 0.0) * 0.05 / (0.05 + pixel);
  return pattern * (1.0 - 0.22 * step(${Trim.Edges}.0, vFinish.z) * max(rim.x, rim.y));
}

void main() {
  vec3 normal = normalize(vNormal);
#ifdef LATTICE
  cutLattice();
  if (!gl_FrontFacing) normal = -normal;
#endif
  vec3 toEye = cameraPosition - vWorld;
  float away = length(toEye);
  toEye /= away;
#ifdef DECAL
  vec4 texel = texture(picture, vInPicture);
  vec3 albedo = vPaint.rgb * texel.rgb / max(texel.a, 0.004);
#else
  vec3 albedo = vPaint.rgb * shade();
#endif
  vec3 sun = sunColor * max(dot(normal, toSun), 0.0) * sunlit();
  vec3 ambient = mix(groundLight, skyLight, 0.5 + 0.5 * normal.y) * (1.0 + 0.12 * normal.z);
  vec3 color = albedo * albedo * (ambient + sun + lamplight(normal));

  float gloss = vFinish.y;
  float grazing = 1.0 - abs(dot(normal, toEye));
  float mirror = gloss * (0.1 * gloss + 0.5 * grazing * grazing * grazing * grazing);
  if (gloss > 0.0) {
    vec3 mirrored = reflect(-toEye, normal);
    color = mix(color, mix(groundLight, skyAt(mirrored.y), smoothstep(-0.3, 0.1, mirrored.y)), mirror);
    color += sun * gloss * pow(max(dot(mirrored, toSun), 0.0), 28.0);
  }
  if (vFinish.x == ${GLOW_LAYER}.0) color = vPaint.rgb * vPaint.rgb * 1.25 + 0.1 * (1.0 - grazing) * vPaint.rgb;

  float haze = smoothstep(60.0, 1000.0, away);
  gl_FragColor = vec4(sqrt(mix(color, horizon, haze)), mix(vPaint.a, 1.0, mirror * vPaint.a));
#ifdef DECAL
  gl_FragColor.a = vPaint.a * texel.a;
  if (gl_FragColor.a < 0.02) discard;
#endif
}`;

/** Draws the edges of a box, a few pixels wide, and tints its faces by the paint's opacity. */
export const OUTLINE_FRAGMENT = /* glsl */ `${SURFACE_VARYINGS}
uniform float linePixels, strength;

void main() {
  vec2 pixels = min(vOnFace.xy, vOnFace.zw) / max(fwidth(vOnFace.xy), 1e-6);
  float line = clamp(linePixels - min(pixels.x, pixels.y), 0.0, 1.0);
  gl_FragColor = vec4(vPaint.rgb, max(line, vPaint.a) * strength);
}`;

export const SKY_VERTEX = /* glsl */ `
varying vec3 vDirection;

void main() {
  vDirection = vec3((position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

export const SKY_FRAGMENT = /* glsl */ `${SKY}
uniform float cloudLayer;
varying vec3 vDirection;

void main() {
  vec3 direction = normalize(vDirection);
  vec2 overhead = direction.xz / (abs(direction.y) + 0.18) * 0.16;
  float cloud = smoothstep(0.55, 0.76, texture(patterns, vec3(overhead, cloudLayer)).r);
  vec3 color = mix(skyAt(direction.y), horizon * 0.7 + sunColor * 0.7, cloud * smoothstep(0.02, 0.22, direction.y));
  float toward = max(dot(direction, toSun), 0.0);
  color += sunColor * (0.4 * pow(toward, 60.0) + 9.0 * smoothstep(0.9990, 0.9994, toward));
  gl_FragColor = vec4(sqrt(color), 1.0);
}`;
