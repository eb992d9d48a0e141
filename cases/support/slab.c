#include "support/slab.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

Slab slab_between(hsize_t total, hsize_t start, hsize_t end)
{
    Slab slab = {total, start, end - start, case_allocate(end - start, sizeof *slab.values)};
    for (hsize_t i = 0; i < slab.length; i++)
        slab.values[i] = numbered_value(start + i);
    return slab;
}

Slab slab_part(hsize_t total, int part, int parts)
{
    return slab_between(total, total * (hsize_t)part / (hsize_t)parts,
                        total * ((hsize_t)part + 1) / (hsize_t)parts);
}

Slab slab_even(hsize_t total)
{
    return slab_part(total, case_rank(), case_rank_count());
}

static hsize_t sum_up_to(int last)
{
    return (hsize_t)last * ((hsize_t)last + 1) / 2;
}

Slab slab_uneven(hsize_t total)
{
    hsize_t shares = sum_up_to(case_rank_count());
    return slab_between(total, total * sum_up_to(case_rank()) / shares,
                        total * sum_up_to(case_rank() + 1) / shares);
}

Slab slab_with_remainder_last(hsize_t total)
{
    hsize_t ranks = (hsize_t)case_rank_count();
    case_fault_needs(total % ranks > 0 && total / ranks >= ranks,
                     "the array must leave a remainder that is smaller than a slab");
    hsize_t start = total / ranks * (hsize_t)case_rank();
    hsize_t end = case_rank() == case_rank_count() - 1 ? total : start + total / ranks;
    return slab_between(total, start, end);
}

Slab slab_except(hsize_t total, int empty_rank)
{
    if (case_rank() == empty_rank)
        return slab_between(total, 0, 0);
    return slab_part(total, case_rank() - (case_rank() > empty_rank), case_rank_count() - 1);
}

hid_t slab_in_file(hid_t dataset, const Slab *slab)
{
    hid_t space = H5Dget_space(dataset);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &slab->start, NULL, &slab->length, NULL);
    return space;
}

hid_t slab_in_memory(const Slab *slab)
{
    return H5Screate_simple(1, &slab->length, NULL);
}

hid_t slab_dataset(hid_t location, const char *name, hsize_t total, hid_t creation)
{
    hid_t space = H5Screate_simple(1, &total, NULL);
    hid_t dataset =
        H5Dcreate2(location, name, H5T_NATIVE_LLONG, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Sclose(space);
    return dataset;
}

void slab_write(hid_t dataset, hid_t transfer, const Slab *slab)
{
    hid_t space = slab_in_file(dataset, slab);
    hid_t memory = slab_in_memory(slab);
    H5Dwrite(dataset, H5T_NATIVE_LLONG, memory, space, transfer, slab->values);
    H5Sclose(memory);
    H5Sclose(space);
}

void slab_write_collectively(hid_t dataset, const Slab *slab)
{
    hid_t transfer = collective_transfer();
    slab_write(dataset, transfer, slab);
    H5Pclose(transfer);
}

void slab_save(hid_t location, const char *name, const Slab *slab)
{
    hid_t dataset = slab_dataset(location, name, slab->total, H5P_DEFAULT);
    slab_write_collectively(dataset, slab);
    H5Dclose(dataset);
}
