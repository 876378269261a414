// A URP shader as people write one by hand: shared code, several passes, and some of URP's own pass files.
Shader "Examples/Toon"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Colour", Color) = (1, 0.8, 0.6, 1)
        [Space(10)]
        [Toggle(_ALPHATEST_ON)] _AlphaClip ("Clip", Float) = 0
        _Cutoff ("Cutoff", Range(0.0, 1.0)) = 0.5
        [KeywordEnum(None, Stripes, Dots)] _Pattern ("Pattern", Float) = 0
        [IntRange] _Bands ("Bands", Range(1, 8)) = 3
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" "RenderPipeline" = "UniversalPipeline" "Queue" = "Geometry" }
        Cull [_Cull]

        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

        CBUFFER_START(UnityPerMaterial)
            float4 _BaseMap_ST;
            half4 _BaseColor;
            half _Cutoff;
            half _Bands;
        CBUFFER_END
        ENDHLSL

        Pass
        {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ToonVertex
            #pragma fragment ToonFragment
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #pragma shader_feature_local _PATTERN_NONE _PATTERN_STRIPES _PATTERN_DOTS
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fog
            #pragma multi_compile_instancing

            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);

            struct Attributes
            {
                float4 positionOS : POSITION;
                float3 normalOS : NORMAL;
                float2 uv : TEXCOORD0;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Varyings
            {
                float4 positionCS : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 positionWS : TEXCOORD1;
                half3 normalWS : TEXCOORD2;
                half fog : TEXCOORD3;
            };

            Varyings ToonVertex(Attributes IN)
            {
                UNITY_SETUP_INSTANCE_ID(IN);
                Varyings OUT;
                OUT.positionWS = TransformObjectToWorld(IN.positionOS.xyz);
                OUT.positionCS = TransformWorldToHClip(OUT.positionWS);
                OUT.normalWS = TransformObjectToWorldNormal(IN.normalOS);
                OUT.uv = TRANSFORM_TEX(IN.uv, _BaseMap);
                OUT.fog = ComputeFogFactor(OUT.positionCS.z);
                return OUT;
            }

            half3 Banded(Light light, half3 normalWS)
            {
                half lit = saturate(dot(normalWS, light.direction)) * light.shadowAttenuation;
                return light.color * light.distanceAttenuation * smoothstep(0, _Bands, lit * _Bands);
            }

            half Pattern(float3 positionWS)
            {
                float3 local = positionWS - UNITY_MATRIX_M._m03_m13_m23;
            #if defined(_PATTERN_STRIPES)
                return 0.75 + fmod(local.x * 4, 0.25);
            #elif defined(_PATTERN_DOTS)
                return 1 - length(local.xy % 0.5);
            #else
                return 1;
            #endif
            }

            half4 ToonFragment(Varyings IN) : SV_Target
            {
                half4 color = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, IN.uv) * _BaseColor;
            #ifdef _ALPHATEST_ON
                clip(color.a - _Cutoff);
            #endif
                half3 normalWS = normalize(IN.normalWS);
                half3 light = SampleSH(normalWS) + Banded(GetMainLight(TransformWorldToShadowCoord(IN.positionWS)), normalWS);
            #ifdef _ADDITIONAL_LIGHTS
                for (int i = 0; i < GetAdditionalLightsCount(); i++)
                    light += Banded(GetAdditionalLight(i, IN.positionWS), normalWS);
            #endif
                return half4(MixFog(color.rgb * light * Pattern(IN.positionWS), IN.fog), color.a);
            }
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma vertex ShadowPassVertex
            #pragma fragment ShadowPassFragment
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/Shaders/ShadowCasterPass.hlsl"
            ENDHLSL
        }
    }
    FallBack "Hidden/Universal Render Pipeline/FallbackError"
}
