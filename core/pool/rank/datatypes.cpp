#include "core/pool/rank/datatypes.h"

#include "core/pool/messages.h"

namespace neurarium {

Datatype::Datatype(const std::vector<TypeBlock>& blocks, std::size_t size) {
    std::vector<int> lengths;
    std::vector<MPI_Aint> offsets;
    std::vector<MPI_Datatype> types;
    for (const TypeBlock& block : blocks) {
        lengths.push_back(block.length);
        offsets.push_back(static_cast<MPI_Aint>(block.offset));
        types.push_back(block.type);
    }
    MPI_Datatype fields = MPI_DATATYPE_NULL;
    MPI_Type_create_struct(static_cast<int>(blocks.size()), lengths.data(), offsets.data(), types.data(), &fields);
    // The compiler may pad a struct's end. In an array of them, MPI must step over that too.
    MPI_Type_create_resized(fields, 0, static_cast<MPI_Aint>(size), &type_);
    MPI_Type_free(&fields);
    MPI_Type_commit(&type_);
}

std::vector<TypeBlock> request_blocks() {
    // Always ask offsetof: adding up sizes by hand forgets the padding between fields.
    return {{1, MPI_INT32_T, offsetof(Request, verb)},
            {1, MPI_INT32_T, offsetof(Request, kernel)},
            {sizeof(Grid) / sizeof(int), MPI_INT, offsetof(Request, grid)},
            {1, MPI_UINT64_T, offsetof(Request, offset)},
            {1, MPI_UINT64_T, offsetof(Request, bytes)},
            {1, MPI_UINT32_T, offsetof(Request, float_fields)},
            {1, MPI_INT32_T, offsetof(Request, buffer_count)},
            {Launch::most_buffers, MPI_INT32_T, offsetof(Request, buffers)}};
}

std::vector<TypeBlock> plan_blocks(const Plan& plan) {
    std::vector<TypeBlock> blocks;
    for (int field = 0; field < plan.fields(); ++field) {
        MPI_Datatype type = (plan.float_fields() >> field & 1) != 0 ? MPI_FLOAT : MPI_INT;
        if (!blocks.empty() && blocks.back().type == type)
            ++blocks.back().length; // neighbours of one type make one block
        else
            blocks.push_back({1, type, field * Plan::field_bytes});
    }
    return blocks;
}

} // namespace neurarium
