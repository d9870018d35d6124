/* Names are given without the endings and wrappers that call-kinds.c strips. A copy whose name does
 * not tell its direction counts as a readback, since it may be one. */
#include "model/analysis/knowledge/call-names.h"

const LsCallNames ls_call_names[LS_N_CALL_KINDS] = {
  { LS_CALL_PRESENT,
    "vkQueuePresent eglSwapBuffers* glXSwapBuffers* wglSwapBuffers wglSwapLayerBuffers "
    "SwapBuffers CGLFlushDrawable SDL_GL_SwapWindow glfwSwapBuffers Present Present1 PresentEx "
    "D3DKMTPresent queueBuffer Surface::queueBuffer QueuePresent presentDrawable xrEndFrame ",
    "Present Present1 PresentEx presentDrawable present " },
  { LS_CALL_ACQUIRE,
    "vkAcquireNextImage vkAcquireNextImage2 AcquireNextImage vkWaitForPresent vkWaitForPresent2 "
    "vkLatencySleep dequeueBuffer Surface::dequeueBuffer waitForBufferRelease nextDrawable "
    "glXWaitVideoSyncSGI glXWaitForMscOML glXWaitForSbcOML glXDelayBeforeSwap wglDelayBeforeSwap "
    "drmWaitVBlank drm_wait_vblank_ioctl DwmFlush D3DKMTWaitForVerticalBlankEvent* WaitForVBlank "
    "xrWaitFrame xrWaitSwapchainImage ",
    "WaitForVBlank nextDrawable " },
  { LS_CALL_GPU_WAIT,
    "vkWaitForFences vkWaitSemaphores vkQueueWaitIdle vkDeviceWaitIdle glFinish glFinishFence "
    "glClientWaitSync eglClientWaitSync eglWaitClient eglWaitGL glXWaitGL cudaDeviceSynchronize "
    "cudaThreadSynchronize cudaStreamSynchronize cudaEventSynchronize cuCtxSynchronize "
    "cuStreamSynchronize cuEventSynchronize hipDeviceSynchronize hipStreamSynchronize "
    "hipEventSynchronize hipCtxSynchronize clFinish clWaitForEvents zeCommandQueueSynchronize "
    "zeCommandListHostSynchronize zeEventHostSynchronize zeFenceHostSynchronize "
    "waitUntilCompleted D3DKMTWaitForSynchronizationObjectFromCpu D3DKMTWaitForIdle Fence::wait "
    "Fence::waitForever sync_wait drmSyncobjWait drmSyncobjTimelineWait drm_syncobj_wait_ioctl "
    "drm_syncobj_timeline_wait_ioctl dma_fence_wait_timeout dma_fence_default_wait "
    "amdgpu_cs_wait_ioctl i915_request_wait ",
    "waitUntilCompleted waitUntilScheduled " },
  { LS_CALL_READBACK,
    "vkGetQueryPoolResults glReadPixels glReadnPixels glGetTexImage glGetnTexImage "
    "glGetTextureImage glGetTextureSubImage glGetCompressedTexImage glGetBufferSubData "
    "glGetNamedBufferSubData glMapBuffer glMapBufferRange glMapNamedBuffer glMapNamedBufferRange "
    "glGetQueryObject* cudaMemcpy cudaMemcpyAsync cudaMemcpy2D cudaMemcpy2DAsync cudaMemcpy3D "
    "cudaMemcpy3DAsync cudaMemcpyFrom* cudaMemcpy2DFrom* cuMemcpy cuMemcpyAsync cuMemcpyDtoH* "
    "cuMemcpyAtoH* hipMemcpy hipMemcpyAsync hipMemcpyWithStream hipMemcpy2D hipMemcpy2DAsync "
    "hipMemcpy3D hipMemcpyDtoH* hipMemcpyFrom* clEnqueueRead* clEnqueueMap* clEnqueueSVMMap "
    "D3DKMTLock D3DKMTLock2 ",
    "Map Lock LockRect LockBox GetData GetRenderTargetData GetFrontBufferData ReadFromSubresource "
    "getBytes " },
  { LS_CALL_UPLOAD,
    "vkCmdCopyBufferToImage* vkCmdUpdateBuffer vkCopyMemoryToImage glBufferData glBufferSubData "
    "glNamedBufferData glNamedBufferSubData glTexImage* glTexSubImage* glTextureSubImage* "
    "glCompressedTex* cudaMemcpyTo* cudaMemcpy2DTo* cuMemcpyHtoD* cuMemcpyHtoA* hipMemcpyHtoD* "
    "hipMemcpyTo* clEnqueueWrite* ",
    "UpdateSubresource UpdateSubresource1 UpdateTexture UpdateSurface WriteToSubresource "
    "replaceRegion " },
  { LS_CALL_COMPILE,
    "vkCreateGraphicsPipelines vkCreateComputePipelines vkCreateRayTracingPipelines "
    "vkCreateShaderModule vkCreateShaders glCompileShader glLinkProgram glProgramBinary "
    "glSpecializeShader glCreateShaderProgramv D3DCompile D3DCompile2 D3DCompileFromFile "
    "D3DXCompileShader* cuModuleLoad* cuLibraryLoad* cuLinkComplete nvrtcCompileProgram "
    "hipModuleLoad* hiprtcCompileProgram clBuildProgram clCompileProgram clLinkProgram "
    "zeModuleCreate ",
    "CreateVertexShader CreatePixelShader CreateGeometryShader CreateHullShader "
    "CreateDomainShader CreateComputeShader CreateGraphicsPipelineState "
    "CreateComputePipelineState CreatePipelineState CreateStateObject newLibraryWithSource "
    "newRenderPipelineState* newComputePipelineState* " },
  { LS_CALL_ALLOCATE,
    "vkAllocateMemory vkFreeMemory glBufferStorage glNamedBufferStorage glTexStorage* "
    "glTextureStorage* glRenderbufferStorage* cudaMalloc* cudaFree* cudaHostAlloc "
    "cudaHostRegister cudaHostUnregister cuMemAlloc* cuMemFree* cuMemHostAlloc cuMemCreate "
    "cuMemRelease hipMalloc* hipFree* hipHostMalloc hipHostFree hipExtMallocWithFlags "
    "clCreateBuffer clCreateImage* clSVMAlloc clSVMFree zeMemAlloc* zeMemFree "
    "D3DKMTCreateAllocation* ",
    "CreateCommittedResource* CreateHeap* CreateBuffer CreateTexture* CreateVertexBuffer "
    "CreateIndexBuffer newBufferWith* newTextureWith* " },
  { LS_CALL_DRAW,
    "vkCmdDraw* glDrawArrays* glDrawElements* glDrawRangeElements* glDrawMeshTasks* "
    "glDrawTransformFeedback* glMultiDraw* DrawPrimitive DrawPrimitiveUP DrawIndexedPrimitive "
    "DrawIndexedPrimitiveUP DrawIndexed DrawInstanced DrawIndexedInstanced ",
    "Draw* DispatchMesh ExecuteIndirect drawPrimitives drawIndexedPrimitives " },
  { LS_CALL_LAUNCH,
    "vkCmdDispatch* vkCmdTraceRays* glDispatchCompute* cudaLaunch cudaLaunchKernel* "
    "cudaLaunchCooperativeKernel* cuLaunchKernel* cuLaunchCooperativeKernel* cuLaunchGrid* "
    "hipLaunchKernel* hipLaunchCooperativeKernel* hipModuleLaunchKernel hipExtModuleLaunchKernel "
    "hipExtLaunchKernel hipHccModuleLaunchKernel clEnqueueNDRangeKernel clEnqueueTask "
    "zeCommandListAppendLaunch* ",
    "Dispatch DispatchIndirect DispatchRays dispatchThreads dispatchThreadgroups " },
  { LS_CALL_SUBMIT,
    "vkQueueSubmit vkQueueSubmit2 vkQueueBindSparse QueueSubmit glFlush cudaGraphLaunch "
    "cuGraphLaunch hipGraphLaunch clFlush zeCommandQueueExecuteCommandLists ExecuteCommandLists "
    "D3DKMTSubmitCommand D3DKMTRender amdgpu_cs_ioctl ",
    "ExecuteCommandLists ExecuteCommandList Flush Flush1 commit " },
  { LS_CALL_SLEEP,
    "sleep usleep nanosleep clock_nanosleep thrd_sleep do_nanosleep hrtimer_nanosleep msleep "
    "msleep_interruptible usleep_range usleep_range_state g_usleep SDL_Delay "
    "std::this_thread::sleep_for* std::this_thread::sleep_until* Sleep SleepEx NtDelayExecution "
    "ZwDelayExecution KeDelayExecutionThread ",
    NULL },
  { LS_CALL_LOCK,
    "futex futex_wait* do_futex lll_lock_wait* pthread_mutex_lock pthread_mutex_timedlock "
    "pthread_mutex_clocklock pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait "
    "pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_timedrdlock "
    "pthread_rwlock_timedwrlock pthread_barrier_wait pthread_join pthread_timedjoin_np "
    "pthread_clockjoin_ex sem_wait sem_timedwait sem_clockwait semop semtimedop mtx_lock cnd_wait "
    "cnd_timedwait thrd_join flock lockf wait wait3 wait4 waitpid waitid do_wait mutex_lock "
    "mutex_lock_slowpath rwsem_down_read_slowpath rwsem_down_write_slowpath "
    "rwsem_down_read_failed rwsem_down_write_failed g_mutex_lock g_cond_wait g_cond_wait_until "
    "std::mutex::lock std::thread::join std::condition_variable::wait WaitForSingleObject "
    "WaitForSingleObjectEx WaitForMultipleObjects WaitForMultipleObjectsEx SignalObjectAndWait "
    "WaitOnAddress EnterCriticalSection RtlEnterCriticalSection AcquireSRWLock* "
    "RtlAcquireSRWLock* SleepConditionVariable* RtlSleepConditionVariable* NtWaitForSingleObject "
    "NtWaitForMultipleObjects NtWaitForAlertByThreadId NtWaitForKeyedEvent ",
    NULL },
  { LS_CALL_POLL,
    "poll ppoll select pselect pselect6 epoll_wait epoll_pwait epoll_pwait2 ep_poll do_epoll_wait "
    "do_poll do_select poll_schedule_timeout kevent kevent64 accept accept4 pause sigwait "
    "sigwaitinfo sigtimedwait sigsuspend rt_sigtimedwait rt_sigsuspend msgrcv mq_receive "
    "mq_timedreceive mach_msg mach_msg_trap g_poll Looper::pollOnce Looper::pollInner XNextEvent "
    "xcb_wait_for_event wl_display_dispatch GetMessage GetMessageA GetMessageW WaitMessage "
    "NtUserGetMessage NtUserWaitMessage MsgWaitForMultipleObjects* "
    "NtUserMsgWaitForMultipleObjectsEx GetQueuedCompletionStatus* NtRemoveIoCompletion* "
    "NtWaitForWorkViaWorkerFactory WSAPoll WSAWaitForMultipleEvents ",
    NULL },
  { LS_CALL_IO,
    "read readv pread pread64 preadv preadv2 write writev pwrite pwrite64 pwritev pwritev2 open "
    "open64 openat openat64 fopen fopen64 fread fwrite fgets fflush fsync fdatasync msync "
    "sync_file_range sendfile sendfile64 copy_file_range recv recvfrom recvmsg recvmmsg send "
    "sendto sendmsg sendmmsg connect getaddrinfo io_getevents io_uring_enter io_schedule "
    "io_schedule_timeout vfs_read vfs_write vfs_fsync vfs_fsync_range filemap_fault "
    "wait_on_page_bit* folio_wait_bit* lock_page_killable lock_page_or_retry wait_on_buffer "
    "submit_bio_wait ReadFile ReadFileEx WriteFile WriteFileEx CreateFileA CreateFileW "
    "FlushFileBuffers GetOverlappedResult NtReadFile NtWriteFile NtCreateFile NtFlushBuffersFile "
    "WSARecv WSASend ",
    NULL },
};
