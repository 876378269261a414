#include "../urp/core.hlsl"

// Only for counting what Unity builds: our library has no code for these.
#ifdef SHADETRIM_COUNTING_FOR_UNITY
#pragma multi_compile _ PROBE_VOLUMES_L1 PROBE_VOLUMES_L2
#endif
