/* Submissions. All work goes into the open batch: first its uploads, then one frame graph.
 * Batches are numbered by a serial, which a timeline semaphore reaches when each has finished. */
#ifndef WOLD_GPU_QUEUE_H
#define WOLD_GPU_QUEUE_H

#include "gpu/memory.h"

enum {
    GPU_MAX_FRAMES_IN_FLIGHT = 4,
    GPU_MAX_BATCHES = GPU_MAX_FRAMES_IN_FLIGHT + 1,
    GPU_UNIFORM_BLOCK_BYTES = 2560, /* a multiple of every device's uniform alignment */
    GPU_UNIFORM_BLOCKS = 576,
};

typedef struct gpu_batch {
    VkCommandPool pool;
    VkCommandBuffer commands;
    gpu_buffer staging;
    VkDeviceSize staging_used_bytes;
    gpu_buffer uniforms;
    VkDescriptorSet uniform_set; /* two blocks of `uniforms`: a pass's arguments, and the view */
} gpu_batch;

typedef struct gpu_queue {
    VkSemaphore timeline;
    VkDescriptorSetLayout uniform_layout;
    VkDescriptorPool uniform_pool;
    gpu_batch batches[GPU_MAX_BATCHES];
    uint32_t frames_in_flight;
    uint64_t submitted_serial, finished_serial;
    gpu_batch *open;
    bool uploading;            /* the open batch has uploads that no barrier has closed yet */
    VkDeviceSize staged_bytes; /* in the open batch */
    uint64_t uploaded_bytes;   /* ever */
    wold_result failure;       /* once a batch is lost, so is the data that later ones need */
} gpu_queue;

wold_result gpu_queue_start(gpu_device *gpu, uint32_t frames_in_flight);
void gpu_queue_stop(gpu_device *gpu);

/* Opens a batch unless one is open. It is then `gpu->queue.open`. */
wold_result gpu_open_batch(gpu_device *gpu);

/* The serial of the open batch, or of the next one. */
uint64_t gpu_open_serial(const gpu_device *gpu);

/* A host's semaphores, for one submission. Either may be null. */
typedef struct gpu_sync {
    VkSemaphore wait, signal;
    uint64_t wait_value, signal_value;
} gpu_sync;

/* As gpu_submit. Only the writing of colour waits, and what barriers put after that. */
wold_result gpu_submit_with(gpu_device *gpu, gpu_sync sync);

/* For any other use of the queue. */
void gpu_lock_queue(const gpu_device *gpu);
void gpu_unlock_queue(const gpu_device *gpu);

/* Submits the open batch, if any. Waits only while more than `frames_in_flight` are unfinished. */
wold_result gpu_submit(gpu_device *gpu);

bool gpu_has_finished(gpu_device *gpu, uint64_t serial);
wold_result gpu_wait(gpu_device *gpu, uint64_t serial);

#endif
