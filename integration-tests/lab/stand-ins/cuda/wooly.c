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

static char address[256], port[16];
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
        send(server, request, snprintf(request, sizeof request, "%s %d\n", action, gpu), MSG_NOSIGNAL);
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

CUresult backend_open(int *device_count) {
    const char *config = getenv("WOOLYAI_CLIENT_CONFIG");
    if (!config || !read_setting(config, "", "ADDRESS", address, sizeof address) ||
        !read_setting(config, "", "PORT", port, sizeof port)) {
        fputs("wooly: WOOLYAI_CLIENT_CONFIG must name a readable file with ADDRESS and PORT\n", stderr);
        return CUDA_ERROR_NO_DEVICE;
    }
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
