// Matrices as an attribute, in a structured buffer, and in an array that is copied whole.
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ POSED
struct Pose { float3x3 turn; };
struct Skew { row_major float2x4 m; };
StructuredBuffer<Pose> poses;
StructuredBuffer<Skew> skews;
cbuffer Grades { float4x4 grades[2]; int chosen; };
float4 vert(float4 p : POSITION, float4x4 m : TEXCOORD1, out float3 q : TEXCOORD0) : SV_Position {
  q = mul(m, p).xyz;
  if (POSED) q = mul(poses[1].turn, q) + mul(skews[2].m, p).xyy;
  return p;
}
float4 frag(float3 q : TEXCOORD0) : SV_Target {
  float4x4 copy[2] = grades;
  copy[chosen & 1][0] = 0.5;
  return mul(copy[1], float4(q, 1));
}
