/* WoolyAI's client: does nothing without the consent of the server that its config names. */
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "../settings.h"
#include "backend.h"

#define MAXIMUM_GPUS 64

const char backend_device_name[] = "Lab stand-in (WOOLY)";

static char address[256], port[16], ssl[32] = "DISABLE";
static int gpus[MAXIMUM_GPUS];

static int connect_to_server(void) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, *found;
    if (getaddrinfo(address, port, &wanted, &found) != 0) return -1;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = 10};
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(server, found->ai_addr, found->ai_addrlen) != 0) {
        close(server);
        server = -1;
    }
    freeaddrinfo(found);
    return server;
}

static CUresult ask(const char *action, int gpu) {
    char request[64], answer[64] = "";
    int server = connect_to_server();
    if (server >= 0) {
        const char *scheme = strcmp(ssl, "DISABLE") == 0 ? "tcp" : "ssl";
        send(server, request, snprintf(request, sizeof request, "%s %d %s\n", action, gpu, scheme), MSG_NOSIGNAL);
        recv(server, answer, sizeof answer - 1, MSG_WAITALL);
        close(server);
    }
    if (strcmp(answer, "ok") == 0) return CUDA_SUCCESS;
    if (*answer == '\0') {
        fprintf(stderr, "wooly: cannot reach the server at %s:%s\n", address, port);
        return CUDA_ERROR_DEVICE_UNAVAILABLE;
    }
    fprintf(stderr, "wooly: the server at %s:%s refuses GPU %d: %s\n", address, port, gpu, answer);
    return CUDA_ERROR_INVALID_DEVICE;
}

/* There is no stand-in for WoolyAI's Controller: the URL must lead to the server itself. */
static const char *route(const char *config, const char *url) {
    char required[32];
    const char *reserved = getenv("WOOLYAI_RESERVED_VRAM_MIB");
    if (read_setting(config, "", "ADDRESS", address, sizeof address)) return "ADDRESS does not go with CONTROLLER_URL";
    if (!read_setting(config, "", "REQUIRED_VRAM", required, sizeof required)) return "REQUIRED_VRAM is missing";
    if (!reserved || strcmp(required, reserved) != 0) return "REQUIRED_VRAM is not what is reserved";
    const char *host = strstr(url, "://"), *colon = strrchr(url, ':');
    if (!host || colon == host) return "CONTROLLER_URL is not http://HOST:PORT";
    snprintf(address, sizeof address, "%.*s", (int)(colon - host - 3), host + 3);
    snprintf(port, sizeof port, "%s", colon + 1);
    return NULL;
}

CUresult backend_open(int *device_count) {
    const char *config = getenv("WOOLYAI_CLIENT_CONFIG");
    char url[256], dedup[8] = "";
    if (config && read_setting(config, "", "CONTROLLER_URL", url, sizeof url)) {
        const char *fault = route(config, url);
        if (fault) {
            fprintf(stderr, "wooly: %s\n", fault);
            return CUDA_ERROR_NO_DEVICE;
        }
    } else if (!config || !read_setting(config, "", "ADDRESS", address, sizeof address) ||
               !read_setting(config, "", "PORT", port, sizeof port)) {
        fputs("wooly: WOOLYAI_CLIENT_CONFIG must name a readable file with ADDRESS and PORT\n", stderr);
        return CUDA_ERROR_NO_DEVICE;
    }
    read_setting(config, "", "SSL", ssl, sizeof ssl);
    read_setting(config, "", "WOOLYAI_WEIGHTS_DEDUP", dedup, sizeof dedup);
    if (strcmp(dedup, "true") == 0 && ask("share", 0) != CUDA_SUCCESS) return CUDA_ERROR_NO_DEVICE;
    char list[256] = "0", *rest;
    read_setting(config, "", "GPUS", list, sizeof list);
    int count = 0;
    for (char *item = strtok_r(list, ", ", &rest); item && count < MAXIMUM_GPUS; item = strtok_r(NULL, ", ", &rest)) {
        gpus[count] = parse_number(item);
        CUresult result = ask("open", gpus[count++]);
        if (result != CUDA_SUCCESS) return result;
    }
    *device_count = count;
    return count > 0 ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult backend_launch(int device) {
    return ask("launch", gpus[device]);
}
