/* No path and no file makes Wold connect, even in a host that uses all of GDAL with PROJ's network
 * on. Every address here is that of this program's own listener, on the loopback interface. */
#define _XOPEN_SOURCE 700

#include <arpa/inet.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "survey.h"

#define UTM_PLACE "499990, 5, 0, 5000007.5, 0, -5"
#define REMOTE_VRT                                                                                 \
    "<VRTDataset rasterXSize='4' rasterYSize='3'><VRTRasterBand dataType='Int16' band='1'>"        \
    "<SimpleSource><SourceFilename>/vsicurl/%s/a.tif</SourceFilename></SimpleSource>"              \
    "</VRTRasterBand></VRTDataset>"

/* GDAL opens a warped source at once, and not only when it is read. */
#define EAGER_VRT                                                                                  \
    "<VRTDataset rasterXSize='4' rasterYSize='3' subClass='VRTWarpedDataset'>"                     \
    "<VRTRasterBand dataType='Int16' band='1' subClass='VRTWarpedRasterBand'/><GDALWarpOptions>"   \
    "<SourceDataset>/vsicurl/%s/b.tif</SourceDataset></GDALWarpOptions></VRTDataset>"

static int listener;
static pthread_t server;
static atomic_int calls;
static char url[64];

static struct {
    int (*network_is_on)(void);
    void (*set_option)(const char *, const char *);
    const char *(*get_option)(const char *, const char *);
} host;

static void *count_calls(void *unused)
{
    static const char reply[] = "HTTP/1.0 404 Not Found\r\nContent-Length: 0\r\n\r\n";
    for (int caller; (caller = accept(listener, NULL, NULL)) >= 0; close(caller)) {
        char request[4096];
        calls++;
        if (recv(caller, request, sizeof request, 0) > 0)
            send(caller, reply, sizeof reply - 1, MSG_NOSIGNAL);
    }
    return unused;
}

static int start(void **state)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM, 0);
    if (survey_open(state) || listener < 0 || bind(listener, (struct sockaddr *)&address, size) ||
        listen(listener, 16) || getsockname(listener, (struct sockaddr *)&address, &size))
        return -1;
    snprintf(url, sizeof url, "http://127.0.0.1:%d", ntohs(address.sin_port));
    setenv("no_proxy", "*", 1);
    setenv("PROJ_NETWORK_ENDPOINT", url, 1);
    setenv("PROJ_USER_WRITABLE_DIRECTORY", scratch_path(""), 1);
    setenv("PROJ_NETWORK", "ON", 1);
    return pthread_create(&server, NULL, count_calls, NULL);
}

static int stop(void **state)
{
    shutdown(listener, SHUT_RDWR);
    pthread_join(server, NULL);
    return survey_close(state);
}

static void find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    assert_non_null(address);
    memcpy(function, (const void *)&address, sizeof address);
}

static void become_a_host(void)
{
    need_gdal();
    void *library = NULL;
    for (int abi = 60; !library && abi >= 30; abi--) {
        char name[32];
        snprintf(name, sizeof name, "libgdal.so.%d", abi);
        library = dlopen(name, RTLD_LAZY);
    }
    assert_non_null(library);
    void (*register_all)(void) = NULL;
    find(library, "GDALAllRegister", (void *)&register_all);
    find(library, "OSRGetPROJEnableNetwork", (void *)&host.network_is_on);
    find(library, "CPLSetThreadLocalConfigOption", (void *)&host.set_option);
    find(library, "CPLGetThreadLocalConfigOption", (void *)&host.get_option);
    register_all();
    calls = 0;
}

/* Shows that the bait is good: GDAL's own tools take it. */
static void assert_a_tool_connects(const char *command)
{
    assert_int_equal(calls, 0);
    run_program((const char *const[]){"sh", "-c", "exec 2>&1; eval \"$0\"", command, NULL});
    if (calls == 0)
        fail_msg("%s did not connect", command);
    calls = 0;
}

static void paths_are_only_paths(void **state)
{
    (void)state;
    become_a_host();
    static const char *const prefixes[] = {"",     "/vsicurl/",         "/vsicurl_streaming/",
                                           "WMS:", "/vsizip//vsicurl/", "GTIFF_DIR:1:/vsicurl/"};
    char path[256];
    for (size_t i = 0; i < LENGTH_OF(prefixes); i++) {
        snprintf(path, sizeof path, "%s%s/a.tif", prefixes[i], url);
        refuse(path, NULL, WOLD_DIAGNOSTIC_URI_NOT_LOCAL, "only local files");
    }
    /* Once folders of those names exist, the last is an ordinary path. */
    write_small_tiff("small.tif", "EPSG:32633", UTM_PLACE, "");
    RUN("install", "-D", "small.tif", path);
    load(path, NULL);
    assert_small_heights(1, 0);

    assert_int_equal(symlink(path + strlen("GTIFF_DIR:1:"), "link.tif"), 0);
    refuse("link.tif", NULL, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read");
    assert_a_tool_connects("gdalinfo link.tif");
}

static void other_formats_are_refused_under_any_name(void **state)
{
    (void)state;
    become_a_host();
    write_text("vrt.tif", REMOTE_VRT, url);
    write_text(
        "wms.tif",
        "<GDAL_WMS><Service name='WMS'><ServerUrl>%s/?</ServerUrl><Layers>a</Layers></Service>"
        "<DataWindow><SizeX>4</SizeX><SizeY>3</SizeY></DataWindow></GDAL_WMS>",
        url);
    ZIP("vrt.zip", "vrt.tif");
    RUN("gzip", "-k", "vrt.tif");
    static const char *const names[] = {"vrt.tif", "wms.tif", "vrt.zip", "vrt.tif.gz"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        refuse(names[i], NULL, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "not a GeoTIFF");
    write_text("N00E000.hgt", EAGER_VRT, url);
    refuse("N00E000.hgt", NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "SRTM");
    assert_a_tool_connects("gdalinfo -checksum vrt.tif");
    assert_a_tool_connects("gdalinfo -checksum wms.tif");
    assert_a_tool_connects("gdalinfo N00E000.hgt");
}

static void load_as_photo(const char *path)
{
    wold_image *photo = NULL;
    double u[3], v[3];
    if (wold_elevation_load_photo(loaded(), path, listen_anew(), &photo, u, v) != WOLD_OK)
        fail_msg("%s: %s", path, heard.message);
    assert_true(u[0] != 0);
    wold_image_destroy(photo);
}

static void write_sidecars(const char *name)
{
    static const char *const suffixes[] = {"ovr", "msk", "aux"};
    char path[64];
    for (size_t i = 0; i < LENGTH_OF(suffixes); i++) {
        snprintf(path, sizeof path, "%s.%s", name, suffixes[i]);
        write_text(path, "%s" EAGER_VRT, i == 2 ? "EHFA_HEADER_TAG" : "", url);
    }
}

static void sidecars_and_metadata_are_not_followed(void **state)
{
    (void)state;
    become_a_host();
    static const char *const names[] = {"bait.tif", "bait.asc", "bait.png", "bait.jpg"};
    static const char *const options[] = {"TFW=NO", "FORCE_CELLSIZE=NO", "WORLDFILE=YES",
                                          "WORLDFILE=YES"};
    write_small_tiff("small.tif", "EPSG:32633", UTM_PLACE, "");
    load("small.tif", NULL);
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        char aux[64];
        snprintf(aux, sizeof aux, "%s.aux.xml", names[i]);
        TRANSLATE("-ot", "Byte", "-co", options[i], "small.tif", names[i]);
        remove(aux);
        write_sidecars(names[i]);
        load_as_photo(i == 1 ? names[0] : names[i]);
        load(names[i % 2], NULL);
        write_text(aux,
                   "<PAMDataset><SRS>%s/crs</SRS><Metadata domain='OVERVIEWS'><MDI "
                   "key='OVERVIEW_FILE'>/vsicurl/%s/c.tif</MDI></Metadata></PAMDataset>",
                   url, url);
        load_as_photo(i == 1 ? names[0] : names[i]);
        load(names[i % 2], NULL);
    }
    ZIP("bait.zip", "bait.tif", "bait.tif.ovr", "bait.tif.msk", "bait.tif.aux", "bait.tif.aux.xml");
    load("bait.zip", NULL);
    static int16_t sea[1201 * 1201];
    write_sidecars("N01E001.hgt");
    load(scratch_write("N01E001.hgt", sea, sizeof sea), NULL);
    write_text("bait.prj", "%s/crs", url);
    load("bait.asc", NULL);
    assert_a_tool_connects("gdalinfo bait.tif");
    assert_a_tool_connects("rm N01E001.hgt.ovr N01E001.hgt.msk; gdalinfo N01E001.hgt");
    assert_a_tool_connects("rm bait.tif.ovr bait.tif.msk bait.tif.aux; gdalinfo bait.tif");
}

static void the_search_for_a_mask_follows_no_link(void **state)
{
    (void)state;
    become_a_host();
    char target[128];
    snprintf(target, sizeof target, "/vsicurl/%s/mask.tif", url);
    write_small_tiff("linked.tif", "EPSG:32633", UTM_PLACE, "");
    RUN("mkdir", "GTIFF_DIR:2:.");
    assert_int_equal(symlink(target, "GTIFF_DIR:2:./linked.tif"), 0);
    assert_int_equal(symlink(target, "linked.tif.msk"), 0);
    load("linked.tif", NULL);
    assert_a_tool_connects("gdalinfo linked.tif");
    assert_a_tool_connects("gdalinfo GTIFF_DIR:2:./linked.tif");
    RUN("rm", "-r", "GTIFF_DIR:2:.");
}

/* From NAD27 to WGS 84 the best way is by a grid that PROJ would fetch. */
static void proj_fetches_nothing_and_the_host_keeps_its_settings(void **state)
{
    (void)state;
    become_a_host();
    write_small_tiff("old.tif", "EPSG:4267", "-100, 0.01, 0, 40, 0, -0.01", "");
    write_small_tiff("new.tif", "EPSG:4326", "-100, 0.01, 0, 40, 0, -0.01", "");
    host.set_option("CPL_VSIL_GZIP_WRITE_PROPERTIES", "the host's");
    load("old.tif", NULL);
    load_as_photo("new.tif");
    assert_true(host.network_is_on());
    assert_string_equal(host.get_option("CPL_VSIL_GZIP_WRITE_PROPERTIES", ""), "the host's");
    assert_null(host.get_option("CPL_VSIL_GZIP_SAVE_INFO", NULL));
    assert_a_tool_connects("echo -100 40 | gdaltransform -s_srs EPSG:4267 -t_srs EPSG:4326");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_only_paths),
        cmocka_unit_test(other_formats_are_refused_under_any_name),
        cmocka_unit_test(sidecars_and_metadata_are_not_followed),
        cmocka_unit_test(the_search_for_a_mask_follows_no_link),
        cmocka_unit_test(proj_fetches_nothing_and_the_host_keeps_its_settings),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
