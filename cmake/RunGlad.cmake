# A build step: runs glad, and shows its chatter only if it fails.
execute_process(
  COMMAND ${PYTHON} -m glad --quiet --reproducible --merge --api=${APIS} --extensions= --out-path=${FOLDER}
          c ${OPTIONS}
  RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(failed)
  message(FATAL_ERROR "glad failed:\n${log}")
endif()
