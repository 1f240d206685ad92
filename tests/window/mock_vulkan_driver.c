// A Vulkan driver that forwards to lavapipe, reports itself as an integrated GPU, and injects faults.
//
// A fault is active while a file with its name exists in the working directory:
//   fail-configure  vkCreateSwapchainKHR returns VK_ERROR_SURFACE_LOST_KHR
//   fail-acquire    vkAcquireNextImageKHR returns VK_ERROR_SURFACE_LOST_KHR
//   fail-present    vkQueuePresentKHR returns VK_ERROR_UNKNOWN
//   lose-device     vkQueueSubmit returns VK_ERROR_DEVICE_LOST
//   hide-mailbox    the surface does not support VK_PRESENT_MODE_MAILBOX_KHR
// Each new swapchain appends its VkPresentModeKHR to the file `present-modes`.
//
// It declares the constants that it needs, so it compiles without the Vulkan headers. The offsets assume a 64-bit
// target.

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { VK_ERROR_DEVICE_LOST = -4, VK_ERROR_UNKNOWN = -13, VK_ERROR_SURFACE_LOST_KHR = -1000000000 };
enum { VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU = 1 };
enum { VK_PRESENT_MODE_MAILBOX_KHR = 1, VK_PRESENT_MODE_FIFO_KHR = 2 };
// Offsets in 32-bit words of VkPhysicalDeviceProperties::deviceType and VkSwapchainCreateInfoKHR::presentMode.
enum { DEVICE_TYPE_OFFSET = 4, PRESENT_MODE_OFFSET = 22 };

static void *(*real_get_device_proc_addr)(void *, const char *);
static void (*real_get_properties)(void *, uint32_t *);
static int (*real_get_present_modes)(void *, uint64_t, uint32_t *, uint32_t *);
static int (*real_create_swapchain)(void *, const uint32_t *, const void *, uint64_t *);
static int (*real_acquire_image)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);
static int (*real_queue_submit)(void *, uint32_t, const void *, uint64_t);
static int (*real_queue_wait_idle)(void *);
static int (*real_queue_present)(void *, const void *);

static bool is_fault_active(const char *name) {
    return access(name, F_OK) == 0;
}

static void get_properties(void *physical_device, uint32_t *properties) {
    real_get_properties(physical_device, properties);
    properties[DEVICE_TYPE_OFFSET] = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static int get_present_modes(void *physical_device, uint64_t surface, uint32_t *count, uint32_t *modes) {
    int result = real_get_present_modes(physical_device, surface, count, modes);
    if (modes && is_fault_active("hide-mailbox")) {
        for (uint32_t index = 0; index < *count; index++) {
            if (modes[index] == VK_PRESENT_MODE_MAILBOX_KHR) modes[index] = VK_PRESENT_MODE_FIFO_KHR;
        }
    }
    return result;
}

static int create_swapchain(void *device, const uint32_t *create_info, const void *allocator, uint64_t *swapchain) {
    if (is_fault_active("fail-configure")) return VK_ERROR_SURFACE_LOST_KHR;
    FILE *log = fopen("present-modes", "a");
    fprintf(log, "%u\n", create_info[PRESENT_MODE_OFFSET]);
    fclose(log);
    return real_create_swapchain(device, create_info, allocator, swapchain);
}

static int acquire_image(void *device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore, uint64_t fence,
                         uint32_t *image_index) {
    if (is_fault_active("fail-acquire")) return VK_ERROR_SURFACE_LOST_KHR;
    return real_acquire_image(device, swapchain, timeout, semaphore, fence, image_index);
}

static int queue_submit(void *queue, uint32_t count, const void *submits, uint64_t fence) {
    int result = real_queue_submit(queue, count, submits, fence);
    if (!is_fault_active("lose-device")) return result;
    // On a lost device, waits return and no work is in flight. The caller frees its command buffers after this error,
    // so lavapipe must finish them first.
    real_queue_wait_idle(queue);
    return VK_ERROR_DEVICE_LOST;
}

static int queue_present(void *queue, const void *present_info) {
    return is_fault_active("fail-present") ? VK_ERROR_UNKNOWN : real_queue_present(queue, present_info);
}

static void *get_device_proc_addr(void *device, const char *name);

// Returns the wrapper for the entry point `name`, or lavapipe's `function` if there is none.
static void *wrap_function(const char *name, void *function) {
#define WRAP(entry_point, wrapper)                    \
    if (function && strcmp(name, entry_point) == 0) { \
        real_##wrapper = function;                    \
        return wrapper;                               \
    }
    WRAP("vkGetDeviceProcAddr", get_device_proc_addr)
    WRAP("vkGetPhysicalDeviceProperties", get_properties)
    WRAP("vkGetPhysicalDeviceSurfacePresentModesKHR", get_present_modes)
    WRAP("vkCreateSwapchainKHR", create_swapchain)
    WRAP("vkAcquireNextImageKHR", acquire_image)
    WRAP("vkQueueSubmit", queue_submit)
    WRAP("vkQueuePresentKHR", queue_present)
    if (function && strcmp(name, "vkQueueWaitIdle") == 0) real_queue_wait_idle = function;
    return function;
}

static void *get_device_proc_addr(void *device, const char *name) {
    return wrap_function(name, real_get_device_proc_addr(device, name));
}

static void *load_lavapipe_symbol(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    int (*negotiate_version)(uint32_t *) = load_lavapipe_symbol("vk_icdNegotiateLoaderICDInterfaceVersion");
    return negotiate_version(version);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *(*get_proc_addr)(void *, const char *) = load_lavapipe_symbol("vk_icdGetInstanceProcAddr");
    return wrap_function(name, get_proc_addr(instance, name));
}
