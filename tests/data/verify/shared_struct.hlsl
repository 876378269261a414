// Two buffers hold the same struct, and the fragment stage reads only one of them.
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ LIT
struct Lamp { float3 direction; float power; float4 color; };
cbuffer Fill { Lamp fill[2]; };
cbuffer Key { Lamp key; };
cbuffer Rim { Lamp rim; };
float4 vert(float4 p : POSITION, out float4 color : COLOR) : SV_Position { color = fill[1].color * key.power + rim.color; return p; }
float4 frag(float4 color : COLOR) : SV_Target { return LIT ? color * key.color : color; }
