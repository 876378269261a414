// Buffers hold the same struct or its twin, and the fragment stage reads only some of them.
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ LIT
struct Lamp { float3 direction; float power; float4 color; };
struct Twin { float3 direction; float power; float4 color; };
cbuffer Fill { Lamp fill[2]; };
cbuffer Key { Lamp key; };
cbuffer Rim { Lamp rim; };
cbuffer Spot { Twin spot; };
float4 vert(float4 p : POSITION, out float4 color : COLOR) : SV_Position {
  color = fill[1].color * key.power + rim.color * spot.power;
  return p;
}
float4 frag(float4 color : COLOR) : SV_Target { return color * (LIT ? key.color.x : 0.5) + (LIT ? 0 : spot.color); }
