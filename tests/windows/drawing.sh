# A part of tests/windows/run: render, verify and view, on lavapipe.

cp "$root/graphs/unlit.xml" 재질.xml
cp "$root/samples/scenes/models/arm.gltf" 팔.gltf
cp "$root/tests/data/format1/material.shader" 물.shader
convert "$root/samples/scenes/sprites/tile.png" -compress LZW 타일.tif

draws_the_same() {
  "$linux" render "$@" --size 96x96 -o linux.png && windows render "$@" --size 96x96 -o 그림.png &&
    compare -metric AE -fuzz 1% linux.png 그림.png null:
}
check "render draws a model with a TIFF as Linux does" draws_the_same 재질.xml --mesh 팔.gltf --set _BaseMap=타일.tif
check "verify passes" says ', 0 failed' windows verify 물.shader

without_vulkan() { WINEDLLOVERRIDES="$WINEDLLOVERRIDES;vulkan-1=" windows "$@"; }
check "compile needs no Vulkan" without_vulkan compile 물.shader -o out
check "render says that Vulkan is missing" says 'vulkan-1.dll' without_vulkan render 재질.xml -o none.png

soon() { timeout 60 sh -c "until $1; do sleep 1; done"; }
shows() { soon "import -window root -crop 1x1+700+360 -depth 8 txt:- | grep -q '$1'"; }
write_flat_shader() {
  printf '#pragma vertex v\n#pragma fragment f\nfloat4 v(float3 p : POSITION) : SV_Position { return float4(p.xy * 9, 0.5, 1); }
    float4 f() : SV_Target { return float4(%s, 1); }\n' "$1" >평면.hlsl
}
write_flat_shader '1, 0, 0'
timeout 200 wine 'C:\shadetrim.exe' view 평면.hlsl --size 1200x700 >"$work/view.log" 2>&1 &
check "view shows the shader" shows '#F.0000'
write_flat_shader '0, 1, 0'
check "view shows it again when it is saved" shows '#00F.00'
wine taskkill /im shadetrim.exe >/dev/null
check "view ends well when its window is closed" wait $!
