#include "base/text.h"
#include "tests/support/shader_graph_file.h"

namespace shadetrim::test {
namespace {

// As of Shader Graph 14: `Class inputs > outputs;`
constexpr std::string_view slotsOfClasses = R"(
AbsoluteNode 0:In > 1:Out; AddNode 0:A 1:B > 2:Out; AllNode 0:In > 1:Out; AmbientNode > 0:Color/Sky 1:Equator
2:Ground; AndNode 0:A 1:B > 2:Out; AnyNode 0:In > 1:Out; AppendVectorNode 0:A 1:B > 2:Out; ArccosineNode 0:In
> 1:Out; ArcsineNode 0:In > 1:Out; Arctangent2Node 0:A 1:B > 2:Out; ArctangentNode 0:In > 1:Out; BakedGINode
2:Position 0:Normal 3:StaticUV 4:DynamicUV > 1:Out; BitangentVectorNode > 0:Out; BlackbodyNode 0:Temperature >
1:Out; BlendNode 0:Base 1:Blend 3:Opacity > 2:Out; BooleanNode > 0:Out; BranchNode 0:Predicate 1:True 2:False
> 3:Out; BranchOnInputConnectionNode 0:Input 1:Connected 2:NotConnected > 3:Out;
CalculateLevelOfDetailTexture2DNode 1:Texture 2:UV 3:Sampler > 0:LOD; CameraNode > 0:Position 1:Direction
2:Orthographic 3:NearPlane 4:FarPlane 5:ZBufferSign 6:Width 7:Height; CeilingNode 0:In > 1:Out;
ChannelMaskNode 0:In > 1:Out; ChannelMixerNode 0:In > 1:Out; CheckerboardNode 0:UV 1:ColorA 2:ColorB
3:Frequency > 4:Out; ClampNode 0:In 1:Min 2:Max > 3:Out; ColorMaskNode 0:In 1:MaskColor 2:Range 4:Fuzziness >
3:Out; ColorNode > 0:Out; ColorspaceConversionNode 0:In > 1:Out; CombineNode 0:R 1:G 2:B 3:A > 4:RGBA 5:RGB
6:RG; ComparisonNode 0:A 1:B > 2:Out; ComputeDeformNode > 0:DeformedPosition 1:DeformedNormal
2:DeformedTangent; ConstantNode > 0:Out; ContrastNode 0:In 1:Contrast > 2:Out; CosineNode 0:In > 1:Out;
CrossProductNode 0:A 1:B > 2:Out; CubemapAssetNode > 0:Out; CustomInterpolatorNode > 0:Out; DDXNode 0:In >
1:Out; DDXYNode 0:In > 1:Out; DDYNode 0:In > 1:Out; DegreesToRadiansNode 0:In > 1:Out; DielectricSpecularNode
> 0:Out; DistanceNode 0:A 1:B > 2:Out; DitherNode 0:In 1:ScreenPosition > 2:Out; DivideNode 0:A 1:B > 2:Out;
DotProductNode 0:A 1:B > 2:Out; EllipseNode 0:UV 2:Width 3:Height > 4:Out; ExponentialNode 0:In > 1:Out;
EyeIndexNode > 0:Out; FadeTransitionNode 1:NoiseValue 2:FadeValue 3:FadeContrast > 0:Fade; FlipNode 0:In >
1:Out; FlipbookNode 0:UV 1:Width 2:Height 3:Tile > 4:Out; FloorNode 0:In > 1:Out; FogNode 2:Position > 0:Color
1:Density; FractionNode 0:In > 1:Out; FresnelNode 0:Normal 1:ViewDir 2:Power > 3:Out; GatherTexture2DNode
1:Texture 2:UV 3:Sampler 4:Offset > 0:RGBA 5:R 6:G 7:B 8:A; GradientNode > 0:Out; GradientNoiseNode 0:UV
1:Scale > 2:Out; HueNode 0:In 1:Offset > 2:Out; HyperbolicCosineNode 0:In > 1:Out; HyperbolicSineNode 0:In >
1:Out; HyperbolicTangentNode 0:In > 1:Out; InstanceIDNode > 0:Out; IntegerNode > 0:Out; InverseLerpNode 0:A
1:B 2:T > 3:Out; InvertColorsNode 0:In > 1:Out; IsFrontFaceNode > 0:Out; IsInfiniteNode 0:In > 1:Out;
IsNanNode 0:In > 1:Out; LengthNode 0:In > 1:Out; LerpNode 0:A 1:B 2:T > 3:Out; LightTextureNode > 0:Out;
LinearBlendSkinningNode 0:VertexPosition 1:VertexNormal 2:VertexTangent > 3:SkinnedPosition 4:SkinnedNormal
5:SkinnedTangent; LogNode 0:In > 1:Out; MainLightDirectionNode > 0:Direction; Matrix2Node > 0:Out; Matrix3Node
> 0:Out; Matrix4Node > 0:Out; MatrixConstructionNode 0:M0 1:M1 2:M2 3:M3 > 4:4x4 5:3x3 6:2x2;
MatrixDeterminantNode 0:In > 1:Out; MatrixSplitNode 0:In > 1:M0 2:M1 3:M2 4:M3; MatrixTransposeNode 0:In >
1:Out; MaximumNode 0:A 1:B > 2:Out; MetalReflectanceNode > 0:Out; MinimumNode 0:A 1:B > 2:Out; ModuloNode 0:A
1:B > 2:Out; MultiplyNode 0:A 1:B > 2:Out; NandNode 0:A 1:B > 2:Out; NegateNode 0:In > 1:Out; NoiseNode 0:UV
1:Scale > 2:Out; NoiseSineWaveNode 0:In 1:MinMax > 2:Out; NormalBlendNode 0:A 1:B > 2:Out;
NormalFromHeightNode 0:In 2:Strength > 1:Out; NormalFromTextureNode 0:Texture 1:UV 2:Sampler 3:Offset
4:Strength > 5:Out; NormalReconstructZNode 0:In > 2:Out; NormalStrengthNode 0:In 1:Strength > 2:Out;
NormalUnpackNode 0:In > 1:Out; NormalVectorNode > 0:Out; NormalizeNode 0:In > 1:Out; NotNode 0:In > 1:Out;
ObjectNode > 0:Position 1:Scale 2:WorldBoundsMin 3:WorldBoundsMax 4:BoundsSize; OneMinusNode 0:In > 1:Out;
OrNode 0:A 1:B > 2:Out; ParallaxMappingNode 1:Heightmap 2:HeightmapSampler 3:Amplitude 4:UVs > 0:ParallaxUVs;
ParallaxOcclusionMappingNode 2:Heightmap 3:HeightmapSampler 4:Amplitude 5:Steps 6:UVs 10:Tiling 11:Offset
12:PrimitiveSize 7:LOD 8:LODThreshold > 0:PixelDepthOffset 1:ParallaxUVs; PolarCoordinatesNode 0:UV 1:Center
2:RadialScale 3:LengthScale > 4:Out; PolygonNode 0:UV 1:Sides 2:Width 3:Height > 4:Out; PositionNode > 0:Out;
PosterizeNode 0:In 1:Steps > 2:Out; PowerNode 0:A 1:B > 2:Out; PreviewNode 0:In > 1:Out;
ProceduralVirtualTextureNode > 0:Out; ProjectionNode 0:A 1:B > 2:Out; PropertyNode > 0:Out; RadialShearNode
0:UV 1:Center 2:Strength 3:Offset > 4:Out; RadiansToDegreesNode 0:In > 1:Out; RandomRangeNode 0:Seed 1:Min
2:Max > 3:Out; ReciprocalNode 0:In > 1:Out; ReciprocalSquareRootNode 0:In > 1:Out; RectangleNode 0:UV 1:Width
2:Height > 3:Out; RedirectNodeData 0:In > 1:Out; ReflectionNode 0:In 1:Normal > 2:Out; ReflectionProbeNode
0:ViewDir 1:Normal 2:LOD > 3:Out; RefractNode 0:Incident 1:Normal 2:IORSource 3:IORMedium > 4:Refracted
5:Intensity; RejectionNode 0:A 1:B > 2:Out; RemapNode 0:In 1:InMinMax 2:OutMinMax > 3:Out; ReplaceColorNode
0:In 1:From 2:To 3:Range 5:Fuzziness > 4:Out; RotateAboutAxisNode 0:In 1:Axis 2:Rotation > 3:Out; RotateNode
0:UV 1:Center 2:Rotation > 3:Out; RoundNode 0:In > 1:Out; RoundedPolygonNode 0:UV 1:Width 2:Height 3:Sides
4:Roundness > 5:Out; RoundedRectangleNode 0:UV 1:Width 2:Height 3:Radius > 4:Out; SampleCubemapNode 1:Cube
2:ViewDir 3:Normal 5:Sampler 4:LOD > 0:Out; SampleGradient 0:Gradient 1:Time > 2:Out; SampleRawCubemapNode
1:Cube 2:Dir 3:Sampler 4:LOD > 0:Out; SampleTexture2DArrayNode 1:TextureArray 8:Index 2:UV 3:Sampler 9:Bias
10:LOD 11:DDX 12:DDY > 0:RGBA 4:R 5:G 6:B 7:A; SampleTexture2DLODNode 1:Texture 2:UV 3:Sampler 4:LOD > 0:RGBA
5:R 6:G 7:B 8:A; SampleTexture2DNode 1:Texture 2:UV 3:Sampler 8:Bias 9:LOD 10:DDX 11:DDY > 0:RGBA 4:R 5:G 6:B
7:A; SampleTexture3DNode 1:Texture 2:UV 3:Sampler 4:LOD > 0:RGBA 5:R 6:G 7:B 8:A; SampleVirtualTextureNode
0:UV 1:VT 2:Lod 3:Bias 4:Dx 5:Dy > 11:Out 12:Out2 13:Out3 14:Out4; SamplerStateNode > 0:Out; SaturateNode 0:In
> 1:Out; SaturationNode 0:In 1:Saturation > 2:Out; SawtoothWaveNode 0:In > 1:Out; SceneColorNode 0:UV > 1:Out;
SceneDepthDifferenceNode 1:SceneUV 2:PositionWS > 0:Out; SceneDepthNode 0:UV > 1:Out; ScreenNode > 0:Width
1:Height; ScreenPositionNode > 0:Out; SignNode 0:In > 1:Out; SineNode 0:In > 1:Out; SliderNode > 0:Out;
SmoothstepNode 0:Edge1 1:Edge2 2:In > 3:Out; SphereMaskNode 0:Coords 1:Center 2:Radius 3:Hardness > 4:Out;
SpherizeNode 0:UV 1:Center 2:Strength 3:Offset > 4:Out; SplitNode 0:In > 1:R 2:G 3:B 4:A;
SplitTextureTransformNode 0:In > 1:Tiling 2:Offset 3:TextureOnly; SquareRootNode 0:In > 1:Out; SquareWaveNode
0:In > 1:Out; StepNode 0:Edge 1:In > 2:Out; SubtractNode 0:A 1:B > 2:Out; SwitchNode 0:Predicate 1:Fallback >
2:Out; SwizzleNode 0:In > 1:Out; TangentNode 0:In > 1:Out; TangentVectorNode > 0:Out; Texture2DArrayAssetNode
> 0:Out; Texture2DAssetNode > 0:Out; Texture2DPropertiesNode 1:Texture > 0:Width 2:Height 3:TexelWidth
4:TexelHeight; Texture3DAssetNode > 0:Out; TilingAndOffsetNode 0:UV 1:Tiling 2:Offset > 3:Out; TimeNode >
0:Time 1:SineTime 2:CosineTime 3:DeltaTime 4:SmoothDelta; TransformNode 0:In > 1:Out; TransformationMatrixNode
> 0:Out; TriangleWaveNode 0:In > 1:Out; TriplanarNode 1:Texture 2:Sampler 3:Position 4:Normal 5:Tile 6:Blend >
0:Out; TruncateNode 0:In > 1:Out; TwirlNode 0:UV 1:Center 2:Strength 3:Offset > 4:Out; UVNode > 0:Out;
UniversalSampleBufferNode 0:UV > 2:Output; Vector1Node 1:X > 0:Out; Vector2Node 1:X 2:Y > 0:Out; Vector3Node
1:X 2:Y 3:Z > 0:Out; Vector4Node 1:X 2:Y 3:Z 4:W > 0:Out; VertexColorNode > 0:Out; VertexIDNode > 0:Out;
ViewDirectionNode > 0:Out; ViewVectorNode > 0:Out; VoronoiNode 0:UV 1:AngleOffset 2:CellDensity > 3:Out
4:Cells; WhiteBalanceNode 0:In 1:Temperature 2:Tint > 3:Out;)";

}  // namespace

const std::map<std::string, UnityClassSlots>& unityClassSlots() {
  static const auto classes = [] {
    std::map<std::string, UnityClassSlots> all;
    for (const std::string& entry : splitWords(slotsOfClasses, ";")) {
      const std::vector<std::string> words = splitWords(entry);
      UnityClassSlots& slots = all[words[0]];
      std::map<std::string, int>* side = &slots.inputs;
      for (const std::string& word : std::span(words).subspan(1)) {
        if (word == ">") {
          side = &slots.outputs;
        } else {
          side->emplace(word.substr(word.find(':') + 1), std::stoi(word));
        }
      }
    }
    return all;
  }();
  return classes;
}

}  // namespace shadetrim::test
