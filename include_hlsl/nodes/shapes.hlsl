// Shapes with edges one pixel soft. `p` runs from -1 to 1 across the UV square.
#ifndef SHADETRIM_NODES_SHAPES_HLSL
#define SHADETRIM_NODES_SHAPES_HLSL

#include "../math.hlsl"

// `reach` is 1 on the edge and smaller inside.
float NodeCoverage(float reach)
{
    return saturate((1 - reach) / fwidth(reach));
}

float NodeEllipse(float2 p, float2 size)
{
    return NodeCoverage(length(p / size));
}

float NodePolygon(float2 p, float2 size, float sides)
{
    p /= size * cos(PI / sides);
    float angle = atan2(p.x, -p.y);
    float sector = TWO_PI / sides;
    return NodeCoverage(length(p) * cos(sector * floor(angle / sector + 0.5) - angle));
}

float NodeRectangle(float2 p, float2 size)
{
    float2 outside = abs(p) - size;
    float2 coverage = saturate(1 - outside / fwidth(outside));
    return min(coverage.x, coverage.y);
}

// Fades a rectangle that is thinner than a pixel.
float NodeSmoothRectangle(float2 p, float2 size)
{
    float2 pixels = 1 / min(fwidth(p), 0.5);
    float2 coverage = min(saturate(0.5 + pixels * (size - abs(p))), 2 * pixels * size);
    return coverage.x * coverage.y;
}

float NodeRoundedRectangle(float2 p, float2 size, float radius)
{
    float corner = max(min(abs(2 * radius), min(abs(size.x), abs(size.y))), 1e-5);
    float reach = length(max(abs(p) - size + corner, 0.0)) / corner;
    return saturate((1 - reach) / max(fwidth(reach), 1e-5));
}

float NodeRoundedPolygon(float2 p, float2 size, float sides, float roundness)
{
    float halfSector = PI / floor(abs(sides));
    float rounded = clamp(roundness, 1e-6, 1.0);
    p /= float2(size.x == 0 ? 1e-6 : size.x, size.y == 0 ? 1e-6 : size.y) * cos(halfSector);
    float fromSide = abs(frac((atan2(p.y, p.x) + 2.5 * PI + halfSector) / (2 * halfSector)) * 2 - 1) * halfSector;
    float fromCorner = halfSector - fromSide;

    // The arc's centre and radius, then the law of cosines.
    float straightPart = tan(halfSector - rounded * halfSector) / tan(halfSector);
    float center = straightPart / cos(halfSector);
    float radius = 1 - straightPart;
    float toArc = sqrt(center * center + radius * radius + 2 * center * radius * cos(fromCorner / rounded));
    return NodeCoverage(length(p) * (fromCorner < rounded * halfSector ? 1 / toArc : cos(fromSide)));
}

// 0 or 1 by the square, fading to a half where the squares get smaller than a pixel.
float NodeCheckerboard(float2 p)
{
    float2 pixel = sqrt(ddx(p) * ddx(p) + ddy(p) * ddy(p));
    float2 side = clamp(0.35 * (4 * abs(frac(p + 0.25) - 0.5) - 1) / pixel, -1.0, 1.0);
    return saturate(0.5 + 0.5 * side.x * side.y * sqrt(saturate(1.1 - max(pixel.x, pixel.y))));
}

#endif
