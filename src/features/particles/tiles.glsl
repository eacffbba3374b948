// Where tiles are in the atlases.

uint side_log(uint size_class, uint halvings)
{
    return size_class - min(halvings, size_class);
}

uvec2 morton_place(uint index)
{
    uvec2 bits = uvec2(index, index >> 1U) & 0x55555555U;
    bits = (bits | bits >> 1U) & 0x33333333U;
    bits = (bits | bits >> 2U) & 0x0F0F0F0FU;
    bits = (bits | bits >> 4U) & 0x00FF00FFU;
    return (bits | bits >> 8U) & 0xFFFFU;
}
