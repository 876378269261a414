shadetrim_program(sample-vulkan FOLDERS samples/vulkan LINK shadetrim::vulkan shadetrim::lighting)
add_dependencies(test-samples sample-vulkan)
