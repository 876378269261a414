Shader "Fixtures/Material" {
  Properties {
    _BaseMap ("Base map", 2D) = "white" {}
    _Tint ("Tint", Color) = (1, 0, 0, 1)
    _Layers ("Layers", Range(0, 8)) = 3
  }
  SubShader {
    HLSLINCLUDE
    struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; };
    Varyings vert(float3 position : POSITION, float2 uv : TEXCOORD0) {
      Varyings output = {float4(position, 1), uv};
      return output;
    }
    ENDHLSL
    Pass {
      Name "Forward"
      Tags { "LightMode" = "UniversalForward" }
      Blend SrcAlpha OneMinusSrcAlpha
      HLSLPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma multi_compile _ _WET
      #pragma multi_compile _ _FEW _MANY
      #pragma multi_compile_fragment _ _SWAPPED
      Texture2D _BaseMap;
      SamplerState sampler_BaseMap;
      cbuffer UnityPerMaterial { float4 _Tint; float _Layers; };
      float4 frag(Varyings input) : SV_Target {
        float4 color = _BaseMap.Sample(sampler_BaseMap, input.uv) * _Tint;
        if (_FEW || _MANY) {
          for (int i = 0; i < _Layers; ++i) {
            color.r += 1;
            if (_FEW) break;
          }
        }
        if (_WET) color.rgb *= 0.5;
        #ifdef _SWAPPED
        color = color.bgra;
        #endif
        return color;
      }
      ENDHLSL
    }
    Pass {
      Name "Depth"
      ColorMask 0
      HLSLPROGRAM
      #pragma vertex vert
      ENDHLSL
    }
  }
}
