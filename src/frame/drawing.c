/* Drawing a view, and what comes of it: tickets and statistics. */
#include "features/present/present.h"
#include "frame/view.h"

wold_result read_frame_desc(const wold_log *log, const wold_frame_desc *given, bool has_ticket,
                            wold_frame_desc *desc)
{
    *desc = wold_frame_defaults();
    TRY(desc_overlay(log, desc, sizeof *desc, given));
    checker check = {log, "frame", WOLD_OK};
    check_range(&check, "still_samples", desc->still_samples, 0, WOLD_MAX_SAMPLES);
    check_range(&check, "outputs", desc->outputs, 0, ALL_OUTPUTS);
    check_range(&check, "elapsed_s", desc->elapsed_s, 0, HUGE_VALUE);
    check_range(&check, "box_count", desc->box_count, 0, WOLD_MAX_BOX_QUERIES);
    check_that(&check, desc->boxes || !desc->box_count, "`boxes` is null");
    check_that(&check, has_ticket || !(desc->outputs || desc->box_count),
               "a frame with outputs or boxes needs a place for its ticket");
    return check.result;
}

static wold_result draw(wold_view *view, const wold_vulkan_target *target,
                        const wold_frame_desc *desc, wold_ticket *ticket)
{
    wold_frame_desc full;
    TRY(read_frame_desc(log_of(view), desc, ticket != NULL, &full));
    gpu_device *gpu = gpu_of(view);
    TRY(queries_set(view, &full));
    wold_ticket issued;
    TRY(ticket_issue(gpu, &view->tickets, &full, (size_t)view->size_px.x * view->size_px.y,
                     &issued));
    if (full.still_samples)
        forget_histories(view);
    view->frame_count++;
    readback *claim = ticket_find(&view->tickets, issued);
    const wold_result result = frame_draw(view, &full, claim, target);
    claim->serial = gpu->queue.submitted_serial;
    view->frames_in_epoch++;
    /* A frame that failed may have planned what it never drew. */
    if (result != WOLD_OK)
        wold_view_reset(view);
    if (result == WOLD_OK && ticket)
        *ticket = issued;
    else
        ticket_release(gpu, &view->tickets, issued);
    return result;
}

wold_result wold_view_draw(wold_view *view, const wold_frame_desc *desc, wold_ticket *ticket)
{
    if (ticket)
        *ticket = (wold_ticket){0};
    return view ? draw(view, NULL, desc, ticket) : WOLD_ERROR_INVALID;
}

wold_result wold_view_draw_to(wold_view *view, const wold_vulkan_target *target,
                              const wold_frame_desc *desc, wold_ticket *ticket)
{
    if (ticket)
        *ticket = (wold_ticket){0};
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_vulkan_target full;
    TRY(present_read_target(gpu_of(view), target, &full));
    wold_frame_desc unread = wold_frame_defaults();
    unread.outputs = 0;
    return draw(view, &full, desc ? desc : &unread, ticket);
}

wold_result check_ticket(const wold_view *view, wold_ticket ticket)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    return ticket_find(&view->tickets, ticket) ? WOLD_OK
                                               : report_stale(log_of(view), NULL, "ticket");
}

bool wold_view_ready(wold_view *view, wold_ticket ticket)
{
    /* With a stale ticket or a lost device, reading fails without waiting, so polling must end. */
    return check_ticket(view, ticket) != WOLD_OK ||
           gpu_has_finished(gpu_of(view), ticket_find(&view->tickets, ticket)->serial) ||
           gpu_of(view)->queue.failure != WOLD_OK;
}

wold_result wold_view_read(wold_view *view, wold_ticket ticket, wold_output output, void *pixels,
                           size_t size_bytes)
{
    TRY(check_ticket(view, ticket));
    return readback_read(gpu_of(view), ticket_find(&view->tickets, ticket), output, pixels,
                         size_bytes);
}

wold_result wold_view_read_ev100(wold_view *view, wold_ticket ticket, float *ev100)
{
    TRY(check_ticket(view, ticket));
    const readback *claim = ticket_find(&view->tickets, ticket);
    checker check = {log_of(view), NULL, WOLD_OK};
    check_that(&check, claim->outputs, "only a frame with outputs keeps its exposure");
    TRY(check.result);
    if (!ev100)
        return report_null(log_of(view), "the place for the exposure");
    const gpu_buffer *buffer = &claim->buffers[READBACK_EXPOSURE];
    TRY(gpu_wait(gpu_of(view), claim->serial));
    TRY(gpu_buffer_refresh(gpu_of(view), buffer));
    *ev100 = ((const Exposure *)buffer->mapped)->ev100;
    return WOLD_OK;
}

wold_result wold_view_release(wold_view *view, wold_ticket ticket)
{
    TRY(check_ticket(view, ticket));
    ticket_release(gpu_of(view), &view->tickets, ticket);
    return WOLD_OK;
}

wold_result wold_view_stats(wold_view *view, wold_stats *stats)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    wold_stats full = wold_stats_defaults();
    TRY(desc_overlay(log_of(view), &full, sizeof full, stats));
    TRY(stats_collect(gpu_of(view), &view->stats));
    full = view->stats.finished.stats;
    full.struct_size = stats->struct_size;
    full.passes = view->stats.finished.passes;
    full.pipelines_compiled = gpu_of(view)->pipelines.ever_compiled;
    full.device_memory_bytes = gpu_memory_bytes(gpu_of(view));
    memcpy(stats, &full, full.struct_size);
    return WOLD_OK;
}
