// The names of Unity's built-in pipeline that unlit CGPROGRAM shaders use, since those run under URP too.
#ifndef SHADETRIM_UNITY_CG_CGINC
#define SHADETRIM_UNITY_CG_CGINC

#include "urp/color.hlsl"
#include "urp/core.hlsl"

#define UNITY_CG_INCLUDED
#define UNITY_PI 3.14159265358979323846
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (1 / UNITY_TWO_PI)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;

// The built-in pipeline leaves these names to the shader.
#undef PI
#undef TWO_PI
#undef HALF_PI
#undef INV_PI

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_SAMPLE_TEX2D(name, uv) name.Sample(sampler##name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) name.Sample(sampler##other, uv)
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#undef SAMPLE_DEPTH_TEXTURE
#define SAMPLE_DEPTH_TEXTURE(name, uv) tex2D(name, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, uv) tex2Dproj(name, uv).r
#define UNITY_PROJ_COORD(coord) (coord)
// It reads a vertex input named v.
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex.xyz).z

#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, positionCS) output.fogCoord = ComputeFogFactor((positionCS).z)
#define UNITY_APPLY_FOG_COLOR(factor, color, fogColor) color.rgb = MixFogColor((color).rgb, (fogColor).rgb, factor)
#define UNITY_APPLY_FOG(factor, color) UNITY_APPLY_FOG_COLOR(factor, color, unity_FogColor)

float4 UnityObjectToClipPos(float3 positionOS) { return TransformObjectToHClip(positionOS); }
float4 UnityObjectToClipPos(float4 positionOS) { return TransformObjectToHClip(positionOS.xyz); }
float4 UnityWorldToClipPos(float3 positionWS) { return TransformWorldToHClip(positionWS); }
float4 UnityViewToClipPos(float3 positionVS) { return TransformWViewToHClip(positionVS); }
float3 UnityObjectToViewPos(float3 positionOS) { return TransformWorldToView(TransformObjectToWorld(positionOS)); }
float3 UnityObjectToWorldNormal(float3 normalOS) { return TransformObjectToWorldNormal(normalOS); }
float3 UnityObjectToWorldDir(float3 directionOS) { return TransformObjectToWorldDir(directionOS); }
float3 UnityWorldToObjectDir(float3 directionWS) { return TransformWorldToObjectDir(directionWS); }

// Toward the camera, and not normalized.
float3 UnityWorldSpaceViewDir(float3 positionWS) { return _WorldSpaceCameraPos - positionWS; }
float3 WorldSpaceViewDir(float4 positionOS) { return UnityWorldSpaceViewDir(TransformObjectToWorld(positionOS.xyz)); }
float3 ObjSpaceViewDir(float4 positionOS) { return TransformWorldToObject(_WorldSpaceCameraPos) - positionOS.xyz; }

float LinearEyeDepth(float depth) { return LinearEyeDepth(depth, _ZBufferParams); }
float Linear01Depth(float depth) { return Linear01Depth(depth, _ZBufferParams); }
float3 GammaToLinearSpace(float3 color) { return FastSRGBToLinear(color); }
float3 LinearToGammaSpace(float3 color) { return max(1.055 * pow(max(color, 0.0), 1 / 2.4) - 0.055, 0.0); }

float4 UnityPixelSnap(float4 positionCS)
{
    float2 halfScreen = _ScreenParams.xy / 2;
    positionCS.xy = floor(positionCS.xy / positionCS.w * halfScreen + 0.5) / halfScreen * positionCS.w;
    return positionCS;
}

struct appdata_base
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_tan
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_full
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    half4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_img
{
    float4 vertex : POSITION;
    half2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_img
{
    float4 pos : SV_POSITION;
    half2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

v2f_img vert_img(appdata_img input)
{
    UNITY_SETUP_INSTANCE_ID(input);
    v2f_img output = (v2f_img)0;
    output.pos = UnityObjectToClipPos(input.vertex);
    output.uv = input.texcoord;
    return output;
}

#endif
