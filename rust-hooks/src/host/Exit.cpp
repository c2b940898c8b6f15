// A self-contained build's LLVM is never torn down. A thread may still be
// compiling when its host exits, as Python's daemon threads do, and LLVM's
// static destructors would free what it uses. This stand-in is hidden, so only
// the code that is linked with it loses its destructors.

#ifdef MLIR_HSACO_SELF_CONTAINED
[[gnu::visibility("hidden")]] int skipAtExit(void (*)(void *), void *,
                                             void *) asm("__cxa_atexit");

int skipAtExit(void (*)(void *), void *, void *) { return 0; }
#endif
