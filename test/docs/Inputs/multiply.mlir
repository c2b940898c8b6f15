// Calls the recipe's @matmul, and counts the elements that differ from a plain loop's.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = gpu.alloc host_shared () : memref<19x5xf32>
  %b = gpu.alloc host_shared () : memref<5x35xf32>
  %c = gpu.alloc host_shared () : memref<19x35xf32>
  %wrong = memref.alloca() : memref<index>
  memref.store %c0, %wrong[] : memref<index>
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<19x35xf32>)
  affine.for %k = 0 to 5 {
    affine.for %i = 0 to 19 {
      %x = func.call @number(%i, %k) : (index, index) -> f32
      affine.store %x, %a[%i, %k] : memref<19x5xf32>
    }
    affine.for %j = 0 to 35 {
      %y = func.call @number(%k, %j) : (index, index) -> f32
      affine.store %y, %b[%k, %j] : memref<5x35xf32>
    }
  }
  %a1 = memref.cast %a : memref<19x5xf32> to !a
  %b1 = memref.cast %b : memref<5x35xf32> to !b
  %c1 = memref.cast %c : memref<19x35xf32> to !c
  call @matmul(%a1, %b1, %c1) : (!a, !b, !c) -> ()
  affine.for %i = 0 to 19 {
    affine.for %j = 0 to 35 {
      %right = affine.for %k = 0 to 5 iter_args(%sum = %zero) -> f32 {
        %x = func.call @number(%i, %k) : (index, index) -> f32
        %y = func.call @number(%k, %j) : (index, index) -> f32
        %next = math.fma %x, %y, %sum : f32
        affine.yield %next : f32
      }
      %seen = affine.load %c[%i, %j] : memref<19x35xf32>
      %differs = arith.cmpf une, %seen, %right : f32
      %step = arith.index_castui %differs : i1 to index
      %count = memref.load %wrong[] : memref<index>
      %more = arith.addi %count, %step : index
      memref.store %more, %wrong[] : memref<index>
    }
  }
  %total = memref.load %wrong[] : memref<index>
  vector.print %total : index
  return
}

func.func private @number(%row: index, %column: index) -> f32 {
  %whole = affine.apply affine_map<(r, c) -> (r * 3 + c + 1)>(%row, %column)
  %word = arith.index_cast %whole : index to i32
  %number = arith.sitofp %word : i32 to f32
  return %number : f32
}
