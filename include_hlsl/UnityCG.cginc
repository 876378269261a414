// The names of Unity's built-in pipeline that unlit CGPROGRAM shaders use, since those run under URP too.
#ifndef SHADETRIM_UNITY_CG_CGINC
#define SHADETRIM_UNITY_CG_CGINC

#include "urp/color.hlsl"
#include "urp/core.hlsl"

#define UNITY_CG_INCLUDED
#define UNITY_PI PI
#define UNITY_TWO_PI TWO_PI
#define UNITY_HALF_PI HALF_PI
#define UNITY_INV_PI INV_PI
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;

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

struct appdata_base
{
    float4 vertex : POSITION;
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
