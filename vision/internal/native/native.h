#ifdef __cplusplus
extern "C" {
#endif

void native_frugal(void);
void native_serial(void);

#ifdef __cplusplus
}
#endif
