#include "avatar.h"
#include <stdlib.h>
struct avatar {
    int unused;
};
avatar *avatar_create(void)
{
    return calloc(1, sizeof(avatar));
}
void avatar_destroy(avatar *a)
{
    free(a);
}
void avatar_forget_scene(avatar *a)
{
    (void)a;
}
void avatar_step(avatar *a, const walker *w, const land *ground, double step_s)
{
    (void)a, (void)w, (void)ground, (void)step_s;
}
wold_result avatar_show(avatar *a, const walker *w, wold_scene *scene)
{
    (void)a, (void)w, (void)scene;
    return WOLD_OK;
}
