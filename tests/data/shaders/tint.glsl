#version 450
#pragma vertex place
#pragma fragment shade
#pragma multi_compile _ WARM COLD
#pragma multi_compile_fragment _ TEXTURED
#pragma shader_feature STRIPED

#ifdef SHADER_STAGE_VERTEX
layout(location = 0) in vec3 position;
layout(location = 4) in vec2 texcoord;
layout(location = 0) out vec2 uv;

void place()
{
    uv = STRIPED ? texcoord * 4.0 : texcoord;
    gl_Position = vec4(position, 1.0);
}
#else
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 1, binding = 1) uniform texture2D image;
layout(set = 1, binding = 2) uniform sampler imageSampler;

void shade()
{
    color = vec4(0.0, 0.0, 0.0, 1.0);
    if (WARM)
        color.r = 2.0;
    else if (COLD && !STRIPED)
        color.b = 3.0;
#ifdef STRIPED
    color.g = STRIPED ? uv.x : -1.0;
#endif
    if (TEXTURED)
        color += texture(sampler2D(image, imageSampler), uv);
}
#endif
