//! How a call across the bridge returns any number of values.

use std::{ffi::c_void, marker::PhantomData, ptr};

#[repr(C)]
struct ErasedSink {
    state: *mut c_void,
    receive: unsafe extern "C" fn(state: *mut c_void, item: *const c_void),
}

/// A function of one language, to which the other lends items one at a time.
#[repr(transparent)]
pub struct Sink<'a, Item> {
    erased: ErasedSink,
    item: PhantomData<&'a Item>,
}

impl<'a, Item> Sink<'a, Item> {
    fn calling<F: FnMut(&Item)>(function: &'a mut F) -> Self {
        unsafe extern "C" fn receive<Item, F: FnMut(&Item)>(
            state: *mut c_void,
            item: *const c_void,
        ) {
            // SAFETY: `state` is the function below, which the sink borrows exclusively. Both
            // languages declare the sink with its item's type, and send nothing else.
            unsafe { (*state.cast::<F>())(&*item.cast::<Item>()) }
        }
        let erased = ErasedSink {
            state: ptr::from_mut(function).cast(),
            receive: receive::<Item, F>,
        };
        Self {
            erased,
            item: PhantomData,
        }
    }

    pub fn send(&mut self, item: &Item) {
        let ErasedSink { state, receive } = self.erased;
        // SAFETY: the state lives for `'a`, and `receive` was made for it and for such items.
        unsafe { receive(state, ptr::from_ref(item).cast()) }
    }
}

/// What `query` sends to its sink. An item is only lent, so `convert` copies what is to be kept.
pub fn collect<Item, Owned>(
    query: impl FnOnce(Sink<Item>),
    mut convert: impl FnMut(&Item) -> Owned,
) -> Vec<Owned> {
    let mut items = Vec::new();
    query(Sink::calling(&mut |item| items.push(convert(item))));
    items
}
