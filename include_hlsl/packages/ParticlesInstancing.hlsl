// Particles arrive as ordinary meshes, so UNITY_PARTICLE_INSTANCING_ENABLED is never defined.
#ifndef SHADETRIM_PACKAGES_PARTICLESINSTANCING_HLSL
#define SHADETRIM_PACKAGES_PARTICLESINSTANCING_HLSL

void ParticleInstancingSetup() {}

#endif
