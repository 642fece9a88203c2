/* Stand-in for the WoolyAI Server. Usage: woolyai-server GPU_COUNT
 * A client sends one line, "open INDEX" or "launch INDEX", and gets "ok" if the server has that GPU.
 * Nothing is encrypted: where the config asks for TLS, the line must end in "ssl", and otherwise in "tcp". */
#include <errno.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "../settings.h"

#define CONFIG "/home/automation/.wooly/config"
#define LICENCE "/home/automation/.wooly/license.json"
#define CACHE "/home/automation/.wooly/shared_mem/weights"

static char scheme[4];

static _Noreturn void fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static const char *read_start_of(const char *path) {
    static char text[4096];
    FILE *file = fopen(path, "r");
    if (!file) fail(path, strerror(errno));
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    if (ferror(file)) fail(path, strerror(errno));
    fclose(file);
    return text;
}

static void require_pem(const char *key, const char *label) {
    char path[256];
    if (!read_setting(CONFIG, "[SERVER]", key, path, sizeof path)) fail(key, "is needed for ssl");
    if (!strstr(read_start_of(path), label)) fail(path, "is not such a PEM file");
}

static int listen_as_configured(void) {
    char setting[256];
    read_start_of(CONFIG);
    if (!read_setting(CONFIG, "[SERVER]", "LISTEN_ADDR", setting, sizeof setting)) {
        fail(CONFIG, "no LISTEN_ADDR under [SERVER]");
    }
    int port = strncmp(setting, "tcp::", 5) == 0 || strncmp(setting, "ssl::", 5) == 0 ? parse_number(setting + 5) : -1;
    if (port < 1 || port > 65535) fail(setting, "LISTEN_ADDR is tcp::PORT or ssl::PORT");
    memcpy(scheme, setting, 3);
    if (strcmp(scheme, "ssl") == 0) {
        require_pem("SSL_CERT_FILE", "BEGIN CERTIFICATE");
        require_pem("SSL_KEY_FILE", "PRIVATE KEY");
    }

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    int listener = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 || listen(listener, 64) != 0) {
        fail(setting, strerror(errno));
    }
    printf("server listening on %s\n", setting);
    return listener;
}

static void serve(int client, int gpu_count) {
    struct timeval patience = {.tv_sec = 2};
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char request[64] = "", action[16], spoken[4] = "";
    int gpu;
    if (read(client, request, sizeof request - 1) <= 0 || sscanf(request, "%15s %d %3s", action, &gpu, spoken) < 2) return;
    const char *answer = gpu >= 0 && gpu < gpu_count ? "ok" : "no such GPU";
    if (strcmp(*spoken ? spoken : "tcp", scheme) != 0) answer = "the handshake failed";
    if (strcmp(action, "share") == 0) {
        FILE *cache = fopen(CACHE, "w");
        if (cache) fclose(cache);
        if (!cache) answer = "the cache is not writable";
    }
    printf("%s on GPU %d: %s\n", action, gpu, answer);
    send(client, answer, strlen(answer), MSG_NOSIGNAL);
}

/* Process 1 of a container ignores every signal that it does not handle. */
static void stop(int signal_number) {
    (void)signal_number;
    _exit(0);
}

int main(int count, char **arguments) {
    if (count != 2) fail("usage", "woolyai-server GPU_COUNT");
    signal(SIGTERM, stop);
    signal(SIGINT, stop);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!strstr(read_start_of(LICENCE), "\"lab-licence-secret-")) fail(LICENCE, "the licence is invalid");
    int listener = listen_as_configured();
    for (;;) {
        int client = accept(listener, NULL, NULL);
        if (client < 0) continue;
        serve(client, parse_number(arguments[1]));
        close(client);
    }
}
