// Unity's macros for platforms, versions and XR. There is one eye, so the stereo ones do nothing.
#ifndef SHADETRIM_URP_PLATFORM_HLSL
#define SHADETRIM_URP_PLATFORM_HLSL

#include "../keywords.hlsl"

#define UNITY_COMMON_INCLUDED
#define SHADER_LIBRARY_VERSION_MAJOR 14
#define SHADER_LIBRARY_VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (14 > (major) || (14 == (major) && 0 >= (minor)))
#define VERSION_LOWER(major, minor) (!VERSION_GREATER_EQUAL(major, minor))
#define VERSION_EQUAL(major, minor) (14 == (major) && 0 == (minor))

#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(count) [unroll(count)]
#define UNITY_LOOP [loop]
#define ZERO_INITIALIZE(type, name) name = (type)0;

#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID

#define unity_StereoEyeIndex 0
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UnityStereoTransformScreenSpaceTex(uv) (uv)

#if defined(INSTANCING_ON)
#define UNITY_INSTANCING_ENABLED
#define UNITY_ANY_INSTANCING_ENABLED 1
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_GET_INSTANCE_ID(input) input.instanceID
#define UNITY_SETUP_INSTANCE_ID(input) unity_InstanceID = min(input.instanceID, MAX_INSTANCES - 1u);
#define UNITY_TRANSFER_INSTANCE_ID(input, output) output.instanceID = input.instanceID
#else
#define UNITY_ANY_INSTANCING_ENABLED 0
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_GET_INSTANCE_ID(input) 0
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#endif

// The instances of a draw share these properties.
#define UNITY_INSTANCING_BUFFER_START(name) cbuffer name {
#define UNITY_INSTANCING_BUFFER_END(name) };
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name

#endif
