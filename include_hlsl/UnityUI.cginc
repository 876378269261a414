// What the shaders of Unity's canvases use.
#ifndef SHADETRIM_UNITY_UI_CGINC
#define SHADETRIM_UNITY_UI_CGINC

// 1 inside the rectangle, which is its least corner and then its greatest; else 0.
float UnityGet2DClipping(float2 position, float4 rectangle)
{
    return all(position >= rectangle.xy) && all(position <= rectangle.zw) ? 1.0 : 0.0;
}

#endif
