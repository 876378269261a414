// Runs the graph once for each pixel of the screen. Its geometry is the scene's, rebuilt from the prepass.

#pragma vertex FullscreenVertex
#pragma fragment FullscreenFragment

#include "../graph/geometry.hlsl"
#ifdef VARYINGS_NEED_POSITION
#include "../scene_depth.hlsl"
#endif
#if defined(VARYINGS_NEED_NORMAL) || defined(VARYINGS_NEED_TANGENT)
#include "../scene_normals.hlsl"
#endif

// One triangle that overhangs the screen has no diagonal seam to shade twice.
float4 FullscreenVertex(uint vertexID : SV_VertexID, out float2 screenUV : TEXCOORD0) : SV_Position
{
    screenUV = float2(vertexID & 2, (vertexID << 1) & 2);
    return float4(screenUV * 2 - 1, UNITY_NEAR_CLIP_VALUE, 1);
}

#if defined(FULLSCREEN_EYE_DEPTH) || defined(FULLSCREEN_LINEAR01_DEPTH) || defined(FULLSCREEN_RAW_DEPTH)
#define FULLSCREEN_GIVES_DEPTH 1

// The graph's depth as the depth buffer stores it. This undoes LinearEyeDepth or Linear01Depth.
float StoredDepthOf(SurfaceDescription surface)
{
    const float nearest = 1e-9;
#if defined(FULLSCREEN_EYE_DEPTH)
    return saturate((1 / max(surface.FullscreenEyeDepth, nearest) - _ZBufferParams.w) / _ZBufferParams.z);
#elif defined(FULLSCREEN_LINEAR01_DEPTH)
    return saturate((1 / max(surface.FullscreenLinear01Depth, nearest) - _ZBufferParams.y) / _ZBufferParams.x);
#else
    return saturate(surface.FullscreenRawDepth);
#endif
}

float4 FullscreenFragment(float2 screenUV : TEXCOORD0, out float storedDepth : SV_Depth) : SV_Target
#else
float4 FullscreenFragment(float2 screenUV : TEXCOORD0) : SV_Target
#endif
{
    float depth = UNITY_RAW_FAR_CLIP_VALUE;
#ifdef VARYINGS_NEED_POSITION
    depth = SampleSceneDepth(screenUV);
#endif
    float3 normalWS = -GetViewForwardDir();
#if defined(VARYINGS_NEED_NORMAL) || defined(VARYINGS_NEED_TANGENT)
    normalWS = SampleSceneNormals(screenUV);
#endif
    float3 positionWS = ComputeWorldSpacePosition(screenUV, depth, UNITY_MATRIX_I_VP);
    float3 tangentWS = UNITY_MATRIX_V[0].xyz;
    GeometryInputs IN = DescribeGeometry(positionWS, normalWS, tangentWS, cross(tangentWS, normalWS));
    IN.uv0 = float4(screenUV, 0, 0);
    IN.VertexColor = 1;
    IN.NDCPosition = screenUV;
    IN.PixelPosition = screenUV * _ScreenParams.xy;

    SurfaceDescription surface = DescribeSurface(IN);
    if (_ALPHATEST_ON)
        clip(surface.Alpha - surface.AlphaClipThreshold);
#ifdef FULLSCREEN_GIVES_DEPTH
    storedDepth = StoredDepthOf(surface);
#endif
    return float4(surface.BaseColor, surface.Alpha);
}
