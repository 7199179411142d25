/* drop_file WINDOW URI: drops a file on an X window as a file manager does, through the XDND protocol. */
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static void tell(Display *display, Window source, Window target, const char *message, long first,
                 long second) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = XInternAtom(display, message, False),
                                .format = 32,
                                .data.l = {(long)source, first, second}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(Display *display, const XSelectionRequestEvent *request, const char *uri) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8, PropModeReplace,
                    (const unsigned char *)uri, (int)strlen(uri));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

int main(int argc, char **argv) {
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display) {
        return 1;
    }
    Window target = strtoul(argv[1], NULL, 10);
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);

    const long version = 5L << 24;
    tell(display, source, target, "XdndEnter", version, (long)XInternAtom(display, "text/uri-list", False));
    tell(display, source, target, "XdndPosition", 0, 0);
    tell(display, source, target, "XdndDrop", 0, CurrentTime);

    Atom finished = XInternAtom(display, "XdndFinished", False);
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            hand_over(display, &event.xselectionrequest, argv[2]);
        }
    } while (event.type != ClientMessage || event.xclient.message_type != finished);
    XCloseDisplay(display);
    return 0;
}
