"""The preview's two shaders: lit, skinned surfaces and flat sprites. Both give the screen's own colours."""

# Blender's stubs lack the constructors of the gpu types.
# mypy: disable-error-code="call-arg"

import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo, GPUStageInterfaceInfo

PLAIN, GRID, SHADOW, SKY = range(4)  # what a surface is drawn as

_SUN = "vec3(-0.42, -0.46, 0.78)"

_HAZE = "vec3(0.56, 0.68, 0.82)"

_SURFACE_VERTEX = f"""
mat4 joint_matrix(float joint)
{{
    int row = int(joint + 0.5);
    return mat4(texelFetch(matrices, ivec2(0, row), 0), texelFetch(matrices, ivec2(1, row), 0),
                texelFetch(matrices, ivec2(2, row), 0), texelFetch(matrices, ivec2(3, row), 0));
}}

void main()
{{
    vec4 moved = vec4(0.0), turned = vec4(0.0);
    for (int i = 0; i < 4; i++) {{
        if (weights[i] > 0.0) {{
            mat4 joint = joint_matrix(joints[i]);
            moved += weights[i] * (joint * vec4(position, 1.0));
            turned += weights[i] * (joint * vec4(normal, 0.0));
        }}
    }}
    place = moved.xyz;
    facing = turned.xyz;
    texel = uv;
    painted = shade;
    if (int(finish.w) == {SHADOW}) {{
        vec3 sun = {_SUN};
        place = vec3(place.xy - sun.xy * (max(place.z, 0.0) / sun.z), 0.0);
        facing = vec3(0.0, 0.0, 1.0);
    }}
    gl_Position = view.projection * vec4(place, 1.0);
}}
"""

_SURFACE_FRAGMENT = f"""
vec3 sky_colour(vec3 ray)
{{
    vec3 above = mix({_HAZE}, vec3(0.035, 0.16, 0.5), pow(clamp(1.5 * ray.z, 0.0, 1.0), 0.5));
    return mix(above, vec3(0.2, 0.2, 0.21), clamp(-3.0 * ray.z, 0.0, 1.0));
}}

float ruled(vec3 at, vec3 n)
{{
    vec3 side = abs(n);
    vec2 cell = side.z > max(side.x, side.y) ? at.xy : (side.y > side.x ? at.xz : at.yz);
    vec2 pixel = fwidth(cell) + 1e-6;
    vec2 line = clamp((0.009 - abs(fract(cell + 0.5) - 0.5)) / pixel + 0.5, 0.0, 1.0);
    float chequer = abs(fract(0.5 * (floor(cell.x) + floor(cell.y))) * 2.0) - 0.5;
    float near = clamp(1.0 - 2.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    return 1.0 + near * (0.13 * chequer + 0.45 * near * near * max(line.x, line.y));
}}

void main()
{{
    int kind = int(finish.w);
    vec3 ray = normalize(place - view.eye.xyz), light = sky_colour(ray);
    vec3 n = normalize(facing + vec3(0.0, 0.0, 1e-9)), sun = normalize({_SUN});
    n = dot(n, ray) > 0.15 ? -n : n;
    vec4 albedo = colour * texture(image, texel) * vec4(painted, 1.0);
    float lines = ruled(place, n);
    if (kind != {SKY}) {{
        float grey = dot(albedo.rgb, vec3(0.333));
        vec3 paint = mix(albedo.rgb, tint.rgb * (0.3 + 1.4 * sqrt(grey)), tint.a);
        paint *= kind == {PLAIN} ? 1.0 : lines;
        float rough = clamp(finish.x, 0.15, 1.0), gloss = 2.0 / (rough * rough * rough * rough);
        float sunlit = kind == {SHADOW} ? 0.0 : max(dot(n, sun), 0.0);
        vec3 to_flash = view.flash.xyz - place;
        float flash = (0.25 + max(dot(n, normalize(to_flash)), 0.0)) / (0.25 + dot(to_flash, to_flash));
        vec3 diffuse = mix(vec3(0.15, 0.13, 0.12), vec3(0.24, 0.3, 0.42), 0.5 + 0.5 * n.z);
        diffuse += vec3(1.15, 1.02, 0.82) * sunlit + vec3(0.14) * max(-dot(n, ray), 0.0);
        diffuse += vec3(1.5, 0.8, 0.3) * flash * view.flash.w;
        vec3 mirror = mix(vec3(0.04), paint, finish.y);
        float rim = pow(1.0 - clamp(-dot(n, ray), 0.0, 1.0), 4.0) * (1.0 - rough) * (1.0 - rough) * 0.25;
        vec3 shine = (mirror + rim) * sky_colour(reflect(ray, n)) * (1.0 - rough) * 1.5
            + mirror * sunlit * pow(max(dot(n, normalize(sun - ray)), 1e-4), gloss) * min(gloss / 8.0, 12.0);
        vec3 lit = paint * diffuse * (1.0 - 0.5 * finish.y) + shine;
        lit += emission.rgb * texture(emission_image, texel).rgb;
        light = mix({_HAZE}, lit, exp(-distance(place, view.eye.xyz) / 900.0));
    }}
    light = light / (1.0 + 0.22 * light) * 1.1;
    float alpha = colour.a;
    result = vec4(pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.2)) * alpha, alpha);
}}
"""

_SPRITE_VERTEX = """
void main()
{
    spot = form.xy;
    ink = colour;
    shape = form.zw;
    gl_Position = projection * vec4(position, 1.0);
}
"""

# The shapes are those of core/preview/sprites.py, in its order.
_SPRITE_FRAGMENT = """
void main()
{
    int kind = int(shape.x + 0.5);
    float radius = length(spot), pixel = fwidth(radius) + 1e-6, angle = atan(spot.y, spot.x + 1e-6);
    float variant = floor(shape.y + 0.5), cover = 1.0;
    vec3 paint = ink.rgb;
    if (kind == 1) {
        cover = clamp((1.0 - radius) / pixel, 0.0, 1.0);
        cover *= shape.y > 0.0 ? clamp((radius - shape.y) / pixel, 0.0, 1.0) : 1.0;
    }
    else if (kind == 2) {
        cover = 1.0 - smoothstep(0.1, 1.0, radius);
    }
    else if (kind == 3) {
        float rays = 5.0 + variant - 3.0 * floor(variant / 3.0);
        float spike = pow(0.5 + 0.5 * cos(rays * angle + 2.4 * variant), 3.0);
        float reach = 0.36 + 0.64 * spike * (0.75 + 0.25 * sin(2.0 * angle + 1.7 * variant));
        float heat = clamp(1.0 - radius / reach, 0.0, 1.0);
        cover = max(smoothstep(0.0, 0.4, heat), 0.45 * (1.0 - smoothstep(0.0, 0.8, radius)));
        paint = mix(paint, vec3(1.0, 0.98, 0.88), smoothstep(0.2, 0.7, heat));
    }
    else if (kind == 4) {
        cover = (1.0 - spot.x * spot.x) * smoothstep(-1.2, 0.2, spot.y);
        paint = mix(paint, vec3(1.0, 0.98, 0.9), pow(max(1.0 - abs(spot.x), 0.0), 2.0));
    }
    else if (kind == 5) {
        float edge = radius * (1.1 + 0.1 * sin(5.0 * angle + 2.0 * variant));
        cover = max(1.0 - smoothstep(0.45, 0.6, edge), 0.5 * (1.0 - smoothstep(0.6, 1.0, edge)));
        paint = vec3(0.06 + 0.2 * smoothstep(0.35, 0.7, edge));
    }
    else if (kind == 6) {
        cover = 0.25 * (spot.y + 1.0) * (spot.y + 1.0);
    }
    result = vec4(paint, 1.0) * (ink.a * cover);
}
"""


def surface_shader() -> GPUShader:
    info, between = GPUShaderCreateInfo(), GPUStageInterfaceInfo("gunfeel_surface")
    info.typedef_source("struct PreviewView { mat4 projection; vec4 eye; vec4 flash; };")
    info.uniform_buf(0, "PreviewView", "view")
    for name in ("colour", "emission", "finish", "tint"):  # finish.xyw: roughness, metal, what it is drawn as
        info.push_constant("VEC4", name)
    info.sampler(0, "FLOAT_2D", "matrices")
    info.sampler(1, "FLOAT_2D", "image")
    info.sampler(2, "FLOAT_2D", "emission_image")
    inputs = {
        "position": "VEC3",
        "normal": "VEC3",
        "uv": "VEC2",
        "joints": "VEC4",
        "weights": "VEC4",
        "shade": "VEC3",
    }
    outputs = {"place": "VEC3", "facing": "VEC3", "texel": "VEC2", "painted": "VEC3"}
    return _built(info, between, inputs, outputs, _SURFACE_VERTEX, _SURFACE_FRAGMENT)


def sprite_shader() -> GPUShader:
    info, between = GPUShaderCreateInfo(), GPUStageInterfaceInfo("gunfeel_sprite")
    info.push_constant("MAT4", "projection")
    inputs = {"position": "VEC3", "colour": "VEC4", "form": "VEC4"}
    outputs = {"spot": "VEC2", "ink": "VEC4", "shape": "VEC2"}
    return _built(info, between, inputs, outputs, _SPRITE_VERTEX, _SPRITE_FRAGMENT)


def _built(
    info: GPUShaderCreateInfo,
    between: GPUStageInterfaceInfo,
    inputs: dict[str, str],
    outputs: dict[str, str],
    vertex: str,
    fragment: str,
) -> GPUShader:
    for slot, (name, kind) in enumerate(inputs.items()):
        info.vertex_in(slot, kind, name)
    for name, kind in outputs.items():
        between.smooth(kind, name)
    info.vertex_out(between)
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(vertex)
    info.fragment_source(fragment)
    return gpu.shader.create_from_info(info)
