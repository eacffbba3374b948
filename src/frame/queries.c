/* The host's questions of whether a box can be seen. */
#include "frame/view.h"

wold_result queries_set(wold_view *view, const wold_frame_desc *desc)
{
    if (!gpu_table_reserve(&view->queries, desc->box_count))
        return report_no_memory(log_of(view));
    checker check = {log_of(view), "boxes", WOLD_OK};
    for (uint32_t i = 0; i < desc->box_count && check.result == WOLD_OK; i++)
        *(Box *)gpu_table_edit(&view->queries, i) = box_of(&check, &desc->boxes[i]);
    TRY(check.result);
    return gpu_table_upload(gpu_of(view), &view->queries);
}

wold_result wold_view_read_boxes(wold_view *view, wold_ticket ticket, bool *visible, uint32_t count)
{
    TRY(check_ticket(view, ticket));
    const readback *claim = ticket_find(&view->tickets, ticket);
    if (count != claim->box_count)
        return report_error(log_of(view), WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "count is %u, and this frame was drawn with %u boxes", count,
                            claim->box_count);
    if (!count)
        return WOLD_OK;
    if (!visible)
        return report_null(log_of(view), "`visible`");
    const gpu_buffer *buffer = &claim->buffers[READBACK_ANSWERS];
    TRY(gpu_wait(gpu_of(view), claim->serial));
    TRY(gpu_buffer_refresh(gpu_of(view), buffer));
    const uint32_t *words = buffer->mapped;
    for (uint32_t i = 0; i < count; i++)
        visible[i] = words[i / 32] >> i % 32 & 1;
    return WOLD_OK;
}
