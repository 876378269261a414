// Forward+: finds the lights or probes at a pixel by joining the bit masks of its screen tile and its depth bin.
// Drobot, "Improved Culling for Tiled and Clustered Rendering", SIGGRAPH 2017.
#ifndef SHADETRIM_CLUSTERS_HLSL
#define SHADETRIM_CLUSTERS_HLSL

#include "uniforms/lighting.hlsl"
#include "view.hlsl"

#define URP_FP_PROBES_BEGIN uint(_FPParams0.z)
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT uint(_FPParams0.w)

// The two headers of a bin.
#define CLUSTER_LIGHTS 0
#define CLUSTER_PROBES 1

struct ClusterIterator
{
    uint tileMask;  // the words where the two masks start
    uint binMask;
    uint unread;    // the first item whose word has not been read
    uint last;
    uint pending;   // the items of the latest word that have not been visited
};

uint LoadBinWord(uint index)
{
    return URP_ZBins[index / 4][index % 4];
}

uint LoadTileWord(uint index)
{
    return urp_Tiles[index / 4][index % 4];
}

ClusterIterator ClusterInit(float2 screenUV, float3 positionWS, int header)
{
    uint maskWords = uint(_FPParams1.w);
    uint2 tile = uint2(saturate(screenUV) * _FPParams1.xy);

    // Bins grow with distance under perspective, as tiles do.
    float depth = dot(positionWS - GetCameraPositionWS(), GetViewForwardDir());
    if (IsPerspectiveProjection())
        depth = log2(max(depth, FLT_MIN));
    uint bin = uint(clamp(depth * _FPParams0.x + _FPParams0.y, 0.0, MAX_ZBIN_VEC4S * 4.0));
    uint binStart = min(bin, MAX_ZBIN_VEC4S * 4 / (2 + maskWords) - 1) * (2 + maskWords);
    uint range = LoadBinWord(binStart + header);

    ClusterIterator cluster;
    cluster.tileMask = min((tile.y * uint(_FPParams1.z) + tile.x) * maskWords, MAX_TILE_VEC4S * 4 - maskWords);
    cluster.binMask = binStart + 2;
    cluster.unread = range & 0xFFFF;
    // The end of the masks bounds the walk, whatever a header says.
    cluster.last = min(range >> 16, min(maskWords * 32, MAX_VISIBLE_LIGHTS + MAX_REFLECTION_PROBES) - 1);
    cluster.pending = 0;
    return cluster;
}

bool ClusterNext(inout ClusterIterator cluster, out uint item)
{
    while (cluster.pending == 0 && cluster.unread <= cluster.last)
    {
        uint word = cluster.unread / 32;
        uint fromFirst = ~0u << (cluster.unread % 32);
        uint upToLast = ~0u >> (31 - min(cluster.last - word * 32, 31u));
        cluster.pending = LoadTileWord(cluster.tileMask + word) & LoadBinWord(cluster.binMask + word) & fromFirst & upToLast;
        cluster.unread = (word + 1) * 32;
    }
    bool found = cluster.pending != 0;
    item = cluster.unread - 32 + firstbitlow(cluster.pending);
    cluster.pending &= cluster.pending - 1;
    return found;
}

#endif
