#include "io/common/report.h"

/* The length of the printable UTF-8 character at `text`; 0 if there is none. */
static size_t printable_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7F;
    if (text[0] < 0xC2 || text[0] > 0xF4)
        return 0;
    const size_t length = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

static void make_printable(char *text)
{
    while (*text) {
        const size_t length = printable_length((const unsigned char *)text);
        if (length == 0)
            *text = '?';
        text += length ? length : 1;
    }
}

void io_vreport(const io_reporter *to, wold_severity severity, wold_diagnostic_id id,
                const char *format, va_list arguments)
{
    if (!to->log.report)
        return;
    char message[IO_MESSAGE_BYTES];
    (void)vsnprintf(message, sizeof message, format, arguments);
    make_printable(message);
    const wold_diagnostic diagnostic = {sizeof diagnostic, severity, id, to->label ? to->label : "",
                                        message};
    to->log.report(to->log.user, &diagnostic);
}

void io_note(const io_reporter *to, wold_diagnostic_id id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    io_vreport(to, WOLD_SEVERITY_NOTE, id, format, arguments);
    va_end(arguments);
}

void io_warn(const io_reporter *to, wold_diagnostic_id id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    io_vreport(to, WOLD_SEVERITY_WARNING, id, format, arguments);
    va_end(arguments);
}

void io_error(const io_reporter *to, wold_diagnostic_id id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    io_vreport(to, WOLD_SEVERITY_ERROR, id, format, arguments);
    va_end(arguments);
}

static void keep_error(void *user, const wold_diagnostic *diagnostic)
{
    io_capture *capture = user;
    if (diagnostic->severity != WOLD_SEVERITY_ERROR)
        return;
    capture->id = diagnostic->id;
    (void)snprintf(capture->message, sizeof capture->message, "%s", diagnostic->message);
}

io_reporter io_capture_errors(io_capture *capture)
{
    capture->id = WOLD_DIAGNOSTIC_FILE_MALFORMED;
    capture->message[0] = '\0';
    return (io_reporter){{keep_error, capture}, ""};
}
